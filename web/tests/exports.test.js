// The exported modules, run in Node and Python against `dealvet deal`, and exported solutions.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { HOSTILE, answer, dealvet, design, path, project, read, run, write } from "./dealvet.js";

const SEEDS = {
  pcg: "0-20,9007199254740991-9007199254740994,18446744073709551615",
  microsoft: "1-20,2147483647-2147483649,4294967295-4294967297,8589934591",
  pysolfc: "31999-32010,4294967295-4294967297,9007199254740993,99999999999999999999",
};
const GAMES = [
  "freecell",
  "seahaven",
  "klondike --draw 1",
  "golf --ranks wrap",
  "tripeaks",
  "spider --suits 2",
  "pyramid --passes unlimited --win pyramid",
];
const PYTHON = `import importlib, json, sys
from datetime import date, datetime
m = importlib.import_module(sys.argv[1])
try:
    print(json.dumps(eval(sys.argv[2])))
except ValueError:
    print('"refused"')`;
const modules = [];

/** Exports in each language. Gives the JavaScript module, and a way to ask the Python one. */
async function load(source) {
  const name = `seeds${modules.length}`;
  modules.push(name);
  for (const [format, file] of [
    ["js", `${name}.mjs`],
    ["ts", `${name}-typed.mts`],
    ["py", `${name}.py`],
  ]) {
    dealvet(`export ${source} --format ${format} --out ${file}`);
  }
  const python = (code) => JSON.parse(run("python3", ["-c", PYTHON, name, code]));
  return { ...(await import(pathToFileURL(path(`${name}.mjs`)))), python };
}

/** Each language's game name, seeds and deals. */
async function exported(flags = "") {
  const { game, seeds, deal, python } = await load(`winnable.json ${flags}`);
  return [
    [game, seeds.map(String), seeds.map((seed) => deal(seed))],
    python("[m.game, [str(seed) for seed in m.seeds], [m.deal(seed) for seed in m.seeds]]"),
  ];
}

/** A game file that starts with some clubs at home, and deals to its cells out of order. */
function oddlyDealt() {
  const deal = `b${"12345678".repeat(3)}a${"87654321".repeat(3).slice(1)}`;
  write("odd.json", JSON.stringify({ ...answer("game freecell"), home: ["3C"], cells: 6, deal }));
  return "--game odd.json";
}

const pairings = Object.keys(SEEDS).flatMap((dealer) =>
  GAMES.map((game) => [dealer, `--game ${game}`]),
);
pairings.push(
  ["microsoft", "--game kpat-eight-off"],
  ["pysolfc", "--game beleaguered-castle --cells 2"],
  ["pcg", "--game tripeaks --first free"],
  ["pcg", oddlyDealt()],
  ["pcg", design(HOSTILE, "Any")],
);
for (const [dealer, game] of pairings) {
  test(`${dealer} ${game} deals as dealvet does`, async () => {
    dealvet(`vet --dealer ${dealer} ${game} --seeds ${SEEDS[dealer]}`);
    const manifest = JSON.parse(read("winnable.json"));
    const deals = manifest.winnable.map((seed) => {
      const deal = answer(`deal ${seed} --dealer ${dealer} ${game} --json`);
      delete deal.seed;
      return deal;
    });
    const expected = [manifest.game.name, manifest.winnable.map(String), deals];
    assert.ok(deals.length > 5);
    for (const found of await exported()) assert.deepEqual(found, expected);
  });
}

test("a module has its tiers, and refuses a seed that was rounded", async () => {
  dealvet("vet --grade --want 2");
  const { tiers, deal } = await load("winnable.json");
  assert.equal(tiers.hard.length, 2);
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

test("a calendar's module has a seed for each of its dates, and for no other", async () => {
  dealvet("vet --grade --seeds 1-2,18446744073709551615");
  dealvet("calendar winnable.json --from 2027-01-01 --days 3");
  const { days, seedFor, python } = await load("calendar.json");
  assert.deepEqual(days, JSON.parse(read("calendar.json")).days);
  const evening = "2027-01-01T23:30:00-05:00";
  const dates = ["2027-01-01", new Date(evening), "2027-01-03"];
  assert.deepEqual(dates.map(seedFor), [1, 2, "18446744073709551615"]);
  for (const date of ["2027-01-04", "constructor", new Date(NaN)]) {
    assert.throws(() => seedFor(date), RangeError);
  }
  const inPython = `date(2027, 1, 1), datetime.fromisoformat("${evening}"), "2027-01-03"`;
  assert.deepEqual(python(`[str(m.seedFor(day)) for day in (${inPython})]`), [
    "1",
    "2",
    "18446744073709551615",
  ]);
  assert.equal(python('m.seed_for("2027-01-04")'), "refused");
});

test("a calendar of date seeds exports with no command", async () => {
  write("deal.sh", `while read -r seed; do cat "$seed.json" || cat 2027-01-01.json; done`);
  const boards = ["2027-01-01", "2027-01-02"].map((date, i) => {
    const { columns } = answer(`deal ${i + 1} --json`);
    write(`${date}.json`, `${JSON.stringify({ columns })}\n`);
    return columns;
  });
  const flags = "--game freecell --date-seeds --from 2027-01-01 --days 2 --out dated.json".split(
    " ",
  );
  dealvet(["calendar", "--deal-with", "sh deal.sh", ...flags]);
  const { seedFor, deal, python } = await load("dated.json");
  assert.deepEqual(deal(seedFor("2027-01-02")).columns, boards[1]);
  assert.deepEqual(python('m.deal(m.seed_for("2027-01-01"))["columns"]'), boards[0]);
});

test("a blocklist's module passes only seeds that were proved", async () => {
  dealvet("vet --dealer microsoft --seeds 1,11981-11983 --prove");
  const { isWinnable, python } = await load("winnable.json --blocklist");
  const seeds = [1, 2, 11981, 11982, "11982", "11983", 11984];
  const passed = [1, 11981, "11983"];
  assert.deepEqual(seeds.filter(isWinnable), passed);
  assert.deepEqual(python(`list(filter(m.is_winnable, ${JSON.stringify(seeds)}))`), passed);
});

test("the TypeScript modules pass strict checks, and deal alike", async () => {
  const checks = "--strict --noUncheckedIndexedAccess --noUnusedLocals --noUnusedParameters";
  const flags = `${checks} --target es2020 --module nodenext`.split(" ");
  const files = modules.map((name) => `${name}-typed.mts`);
  assert.ok(files.length > 0);
  run(project("web/node_modules/.bin/tsc"), [...flags, ...files]);
  for (const name of modules) {
    const [plain, typed] = await Promise.all(
      [name, `${name}-typed`].map((file) => import(pathToFileURL(path(`${file}.mjs`)))),
    );
    const deals = ({ seeds, blocked, deal }) => (seeds ?? blocked).map((seed) => deal(seed));
    assert.deepEqual(deals(typed), deals(plain));
  }
});

test("an export's types fit the engine's, with a dealer, a shuffle or boards", () => {
  write("dealvet.d.mts", readFileSync(project("crates/engine/js/dealvet.d.mts")));
  write("three.jsonl", dealvet("deal --seeds 1-3 --json"));
  const uses = {
    dealt: ["--game beleaguered-castle", "", "seed: 1, dealer: it.dealer", "board: it.deal(1)"],
    shuffled: [`--game ${project("tests/data/mulberry32.json")}`, "", "seed: 1, dealer: it.dealer"],
    own: ["--boards three.jsonl", "--boards three.jsonl", "board: it.deal(1)"],
  };
  for (const [name, [vetting, exporting, ...requests]] of Object.entries(uses)) {
    dealvet(`vet ${vetting} --seeds 1-3 --out ${name}.json`);
    dealvet(`export ${name}.json ${exporting} --out ${name}.mts`);
    const imports = `import { load } from "./dealvet.mjs"; import * as it from "./${name}.mjs";`;
    const calls = requests.map((keys) => `(await load()).hint({ game: it.rules, ${keys} });`);
    write(`use-${name}.mts`, [imports, ...calls].join("\n"));
  }
  const flags = "--strict --noEmit --target es2022 --module nodenext".split(" ");
  const files = Object.keys(uses).map((name) => `use-${name}.mts`);
  assert.equal(run(project("web/node_modules/.bin/tsc"), [...flags, ...files]), "");
});

test("the type of seedFor follows the ids", () => {
  const { columns } = answer("deal 1 --json");
  const other = columns.map((cards, i) => (i ? cards : cards.toReversed()));
  const kinds = { string: ["a", "b"], number: [1, 2], "string | number": ["a", 2] };
  const files = Object.entries(kinds).map(([type, [first, second]], i) => {
    const boards = [
      { id: first, columns },
      { id: second, columns: other },
    ];
    write("two.jsonl", boards.map((board) => JSON.stringify(board)).join("\n"));
    dealvet(`vet --boards two.jsonl --out ids${i}.json`);
    dealvet(`calendar ids${i}.json --boards two.jsonl --from 2027-01-01 --days 2 --out c${i}.json`);
    dealvet(`export c${i}.json --out days${i}.mts`);
    write(
      `use${i}.mts`,
      `import { seedFor } from "./days${i}.mjs";
      export const given: ${type} = seedFor("2027-01-01");
      export const taken: ReturnType<typeof seedFor>[] = ${JSON.stringify([first, second])};`,
    );
    return `use${i}.mts`;
  });
  const flags = "--strict --noEmit --target es2022 --module nodenext".split(" ");
  assert.equal(run(project("web/node_modules/.bin/tsc"), [...flags, ...files]), "");
});

test("the Python modules pass mypy --strict", () => {
  const report = run("mypy", ["--strict", ...modules.map((name) => `${name}.py`)]);
  assert.match(report, new RegExp(`no issues found in ${modules.length} source files`));
});
