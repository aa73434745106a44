// The rules in the page that the binary writes, against the Rust checker.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, dealvet, design } from "./dealvet.js";

const GAMES = [
  "--game freecell",
  "--game bakers",
  "--game eight-off",
  "--game seahaven",
  design("Any", "Any"),
];
const REASONS = {
  sequence: /not a sequence/,
  room: /no room/,
  king: /only a king/,
  taken: /already holds/,
  home: /not the next/,
};

let state = 1;
const below = (n) => (state = (state * 48271) % 2147483647) % n;
const pick = (items) => items[below(items.length)];
const written = ({ from, to, count }) => `${from}${to}${count > 1 ? `v${count.toString(16)}` : ""}`;

for (const flag of GAMES) {
  test(`${flag}: both accept and refuse the same moves`, async (context) => {
    dealvet(`vet ${flag} --want 20`);
    const page = dealvet("page winnable.json --out -");
    const { game, deals } = JSON.parse(page.match(/id="data">(.*)<\/script>/)[1]);
    const rules = await import(
      `data:text/javascript,${encodeURIComponent(page.split("// ---- ")[1].replace("rules.js", ""))}`
    );
    const met = {};
    let legal = 0;
    for (let trial = 0; trial < 500; trial++) {
      // Part of the proof reaches empty columns and long runs, and random moves go on from there.
      const deal = pick(deals);
      const moves = deal.proof.split(" ").slice(0, below(55)).map(rules.readMove);
      let table = moves.reduce(rules.afterMove, deal.table);
      const places = rules.placesOf(table);
      const all = places.flatMap((from) =>
        [...places, "h"].flatMap((to) => [1, 2, 3, 4, 6, 9].map((count) => ({ from, to, count }))),
      );
      const byFault = () =>
        all.reduce(
          (groups, move) => (
            (groups[rules.moveFault(game, table, move)] ??= []).push(move),
            groups
          ),
          {},
        );
      for (let left = 4, choices; left > 0 && (choices = byFault().null); left--, legal++) {
        moves.push(pick(choices));
        table = rules.afterMove(table, moves.at(-1));
      }
      const [fault, illegal] = pick(
        Object.entries(byFault()).filter(([fault]) => fault !== "null"),
      );
      const line = [...moves, pick(illegal)].map(written).join(" ");
      const checked = answer(`replay ${deal.id} ${flag} --moves - --dialect standard --json`, line);
      const board = {
        columns: table.columns,
        cells: table.cells,
        foundations: Object.values(table.home),
      };
      assert.deepEqual(
        [checked.legal_moves, checked.board],
        [moves.length, board],
        `${deal.id}: ${line}`,
      );
      assert.match(checked.illegal.reason, REASONS[fault] ?? /./, `${deal.id}: ${line}`);
      met[fault] = (met[fault] ?? 0) + 1;
    }
    context.diagnostic(`${legal} random legal moves; illegal: ${JSON.stringify(met)}`);
    assert.ok(legal > 1000 && met.sequence && met.room && met.fit);
  });
}
