// The built engine against the command line. ENGINE is build.sh's folder; dealvet is on the PATH.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { Worker } from "node:worker_threads";
import { gzipSync } from "node:zlib";

const folder = resolve(process.env.ENGINE ?? "target/engine");
const moduleUrl = pathToFileURL(`${folder}/dealvet.mjs`);
const bytes = readFileSync(`${folder}/dealvet_engine.wasm`);
const { load } = await import(moduleUrl.href);
const engine = await load();

const PRESETS = `freecell bakers eight-off seahaven forecell relaxed-freecell relaxed-seahaven
  beleaguered-castle streets-and-alleys kpat-seahaven kpat-eight-off kpat-forecell`.split(/\s+/);
const RULES = ["--cells 2", "--take-back", "--autoplay eager", "--empty king --runs doubling"];
const FAMILIES = [
  "freecell",
  "klondike --draw 3",
  "spider --suits 2",
  "pyramid --passes 3 --win all",
  "tripeaks",
  "golf --ranks wrap",
];

function dealvet(words, input) {
  const { stdout, stderr, error } = spawnSync("dealvet", words.split(" "), { input });
  assert.ok(stdout?.length, `dealvet ${words}: ${error ?? stderr}`);
  return JSON.parse(stdout);
}

test("the .wasm imports nothing, and is at most 350 KB gzipped", () => {
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(bytes)), []);
  const { length } = gzipSync(bytes);
  assert.ok(length <= 350_000, `${length} bytes`);
});

test("deal and solve answer as the command line does", () => {
  const games = [
    ...PRESETS.map((name) => [name, `--game ${name}`]),
    ...RULES.map((flags) => [dealvet(`game freecell ${flags}`), flags]),
  ];
  const verdicts = new Set();
  for (const [game, flags] of games) {
    for (const seed of [1, 2, 3, 10, 11982]) {
      const request = { game, seed, dealer: "microsoft", budget: 120_000 };
      const deal = `${seed} --dealer microsoft ${flags} --json`;
      assert.deepEqual(engine.deal(request), dealvet(`deal ${deal}`));
      const solved = engine.solve(request);
      assert.deepEqual(
        solved,
        dealvet(`solve ${deal} --prove --short --prove-budget 120000`),
        deal,
      );
      verdicts.add(solved.verdict);
    }
  }
  assert.ok(verdicts.has("winnable") && verdicts.has("unwinnable"));
});

test("each family's boards and moves go round, and a hint's line wins", () => {
  for (const flags of FAMILIES) {
    const game = dealvet(`game ${flags}`);
    const { seed } = engine.next({ game, seed: 1, tier: "easy" });
    let board = engine.deal({ game, seed });
    assert.deepEqual(board, dealvet(`deal ${seed} --game ${flags} --json`));
    assert.deepEqual(engine.stuck({ game, board }), { stuck: false });
    assert.deepEqual(Object.keys(engine.hint({ game, board, peek: false })), ["move"]);

    const { move, line } = engine.hint({ game, board });
    for (const step of [move, ...line]) {
      assert.ok(engine.moves({ game, board }).moves.some((it) => isDeepStrictEqual(it, step)));
      ({ board } = engine.play({ game, board, move: step }));
    }
    assert.equal(engine.hint({ game, board }).move, null, flags);
  }
});

test("a hint that turns the stock says how often, and what for", () => {
  const game = dealvet("game klondike --draw 1");
  let board = engine.deal({ game, seed: engine.next({ game, seed: 1 }).seed });
  let hint;
  while ((hint = engine.hint({ game, board })).move.from !== "s") {
    assert.equal(hint.turns, undefined);
    ({ board } = engine.play({ game, board, move: hint.move }));
  }
  assert.deepEqual(hint.then, hint.line[hint.turns - 1]);
  assert.equal(hint.then.from, "w");
});

test("a board is solved as the command line solves it", () => {
  const { columns } = engine.deal({ seed: 7 });
  const text = columns.map((column) => column.join(" ")).join("\n");
  assert.deepEqual(
    engine.solve({ board: { columns } }),
    dealvet("solve --board - --prove --short --json", text),
  );
});

test("a large seed keeps its digits, and one that has lost some is refused", () => {
  const seed = 2n ** 64n - 1n;
  assert.deepEqual(engine.deal({ seed }), dealvet(`deal ${seed} --json`));
  assert.throws(() => engine.deal({ seed: 2 ** 60 }), /"seed" must be a whole number/);
});

test("a bad request throws, and the next is answered", () => {
  assert.throws(() => engine.hint({ game: "frecell", seed: 1 }), /did you mean freecell/);
  assert.match(engine.call({ op: "x".repeat(200_000) }).error, /too long/);
  assert.equal(engine.hint({ seed: 1 }).verdict, "winnable");
});

test("a trap becomes an error, and the next call has a new instance", async (t) => {
  const dealvet_alloc = () => assert.fail("unreachable");
  t.mock.method(WebAssembly, "instantiate", async () => ({ exports: { dealvet_alloc } }));
  const trapping = await load(bytes);
  assert.throws(() => trapping.deal({ seed: 1 }), /the engine stopped/);
  assert.deepEqual(trapping.deal({ seed: 1 }), engine.deal({ seed: 1 }));
});

test("it loads from a path, bytes, a response or a module, and in a worker", async () => {
  const expected = engine.next({ seed: 11982, dealer: "microsoft" });
  assert.deepEqual(expected, { seed: 11983 });
  const path = `${folder}/dealvet_engine.wasm`;
  for (const source of [path, bytes, new Response(bytes), new WebAssembly.Module(bytes)]) {
    assert.deepEqual((await load(source)).next({ seed: 11983, dealer: "microsoft" }), expected);
  }
  const script = `import("${moduleUrl}").then(({ load }) => load()).then((engine) =>
    require("worker_threads").parentPort.postMessage(engine.next({ seed: 11983 })))`;
  const worker = new Worker(script, { eval: true });
  const reply = await new Promise((done, fail) => worker.on("message", done).on("error", fail));
  assert.deepEqual(reply, expected);
});
