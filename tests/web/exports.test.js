// The exported modules, run in Node and Python against `dealvet deal`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { HOSTILE, answer, dealvet, design, path, project, read, run, write } from "./dealvet.js";

const SEEDS = {
  pcg: "0-20,9007199254740991-9007199254740994,18446744073709551615",
  microsoft: "1-20,2147483647-2147483649,4294967295-4294967297,8589934591",
  pysolfc: "31999-32010,4294967295-4294967297,9007199254740993,99999999999999999999",
};
const PYTHON = `import importlib, json, sys
m = importlib.import_module(sys.argv[1])
print(json.dumps([m.game, [str(seed) for seed in m.seeds], [m.deal(seed) for seed in m.seeds]]))`;
const modules = [];

/** Each language's game name, seeds and deals. */
async function exported(flags = "") {
  const name = `seeds${modules.length}`;
  modules.push(name);
  for (const [format, file] of [
    ["js", `${name}.mjs`],
    ["ts", `${name}-typed.mts`],
    ["py", `${name}.py`],
  ]) {
    dealvet(`export winnable.json --format ${format} --out ${file} ${flags}`);
  }
  const { game, seeds, deal } = await import(pathToFileURL(path(`${name}.mjs`)));
  return [
    [game, seeds.map(String), seeds.map((seed) => deal(seed))],
    JSON.parse(run("python3", ["-c", PYTHON, name])),
  ];
}

const pairings = Object.keys(SEEDS).flatMap((dealer) =>
  ["freecell", "seahaven"].map((game) => [dealer, `--game ${game}`]),
);
for (const [dealer, game] of [...pairings, ["pcg", design(HOSTILE, "Any")]]) {
  test(`${dealer} ${game} deals as dealvet does`, async () => {
    dealvet(`vet --dealer ${dealer} ${game} --seeds ${SEEDS[dealer]}`);
    const manifest = JSON.parse(read("winnable.json"));
    const deals = manifest.winnable.map((seed) =>
      answer(`deal ${seed} --dealer ${dealer} ${game} --json`),
    );
    const expected = [
      manifest.game.name,
      manifest.winnable.map(String),
      deals.map(({ columns, cells }) => ({ columns, cells })),
    ];
    assert.ok(deals.length > 10);
    for (const found of await exported()) assert.deepEqual(found, expected);
  });
}

test("a module has its tiers, and refuses a seed that was rounded", async () => {
  dealvet("vet --grade --want 2");
  await exported();
  const { tiers, deal } = await import(pathToFileURL(path(`${modules.at(-1)}.mjs`)));
  assert.deepEqual(tiers, JSON.parse(read("winnable.json")).tiers);
  for (const seed of [2 ** 53, -1, 1.5, "", "18446744073709551616"])
    assert.throws(() => deal(seed), RangeError);
});

test("the manual's own shuffle is vetted, and its ids stay data", async () => {
  const boards = run("node", [project("docs/recipes/mulberry32.mjs")])
    .replace('"daily-1"', JSON.stringify(HOSTILE))
    .replace("daily-2", "__proto__");
  assert.equal(JSON.parse(dealvet("vet --boards - --prove --json", boards)).proved, 365);
  const lines = boards
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  write("boards.jsonl", boards);
  for (const [, ids, deals] of await exported("--boards boards.jsonl")) {
    assert.deepEqual(
      deals.map(({ columns }, i) => ({ id: ids[i], columns })),
      lines,
    );
  }
});

test("the TypeScript modules pass strict checks, and deal alike", async () => {
  const files = modules.map((name) => `${name}-typed.mts`);
  run(project("tests/web/node_modules/.bin/tsc"), [
    "--strict",
    "--target",
    "es2020",
    "--module",
    "nodenext",
    ...files,
  ]);
  for (const name of modules) {
    const [plain, typed] = await Promise.all(
      [name, `${name}-typed`].map((file) => import(pathToFileURL(path(`${file}.mjs`)))),
    );
    assert.deepEqual(
      typed.seeds.map((seed) => typed.deal(seed)),
      plain.seeds.map((seed) => plain.deal(seed)),
    );
  }
});
