// Every family's rules in the page, against the referee in the engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../crates/engine/js/dealvet.mjs";
import { afterDeal, afterMove, boardOf, isWon, legalMoves, moveFault } from "../src/rules.js";
import { readMove, tableOf, writeMove } from "../src/rules.js";
import { isFoundation, tableKey } from "../src/table.js";
import { ENGINE, NO_ENGINE as skip, dealvet, design, embedded } from "./dealvet.js";

const GAMES = [
  "--game freecell",
  "--game bakers",
  "--game eight-off",
  "--game seahaven",
  "--game forecell",
  "--game relaxed-freecell --cells 2",
  "--game relaxed-seahaven",
  "--game beleaguered-castle",
  "--game streets-and-alleys",
  "--game kpat-seahaven",
  "--game kpat-eight-off",
  design("Any", "Any"),
  "--game forecell --runs doubling",
  "--empty none --cells 6",
  "--columns 5 --cells 8",
  "--take-back",
  "--take-back --autoplay opposite-colour",
  "--autoplay wide",
  "--autoplay eager",
  "--build any-suit --autoplay wide",
  "--game bakers --autoplay opposite-colour",
  "--game klondike --draw 1 --take-back",
  "--game klondike --draw 3 --autoplay wide",
  "--game klondike --draw 2 --passes 2",
  "--game golf --ranks plain",
  "--game golf --ranks dead-king --first free",
  "--game tripeaks",
  "--game pyramid --passes 3 --win all",
  "--game pyramid --passes unlimited --win pyramid --covering-pair",
  "--game pyramid --passes 1 --win pyramid --stock hidden --covering-pair",
  "--game klondike --draw 1 --autoplay wide --auto-turn",
  "--game spider --suits 1",
  "--game spider --suits 4",
];
const TRIALS = 30;

const engine = ENGINE && (await load(ENGINE));
let state = 1;
const below = (n) => (state = (state * 48271) % 2147483647) % n;
const pick = (items) => items[below(items.length)];

/** The tables after each of the page's legal moves, which must survive being written down. */
function pageChildren(rules, table) {
  const words = [...legalMoves(rules, table)].map((move) => writeMove(rules, table, move));
  return [...new Set(words)].map((word) => {
    const move = readMove(rules, table, word);
    assert.equal(moveFault(rules, table, move), null, word);
    return afterMove(rules, table, move).table;
  });
}

const refereeMoves = (rules, table) =>
  engine.moves({ game: rules.game, board: boardOf(rules, table) }).moves;

function refereeChildren(rules, table) {
  const asked = { game: rules.game, board: boardOf(rules, table) };
  // With no limit, the page has no use for the pass.
  const uncounted = rules.game.passes ? {} : { pass: 1 };
  return refereeMoves(rules, table).map((move) =>
    tableOf(rules, { ...engine.play({ ...asked, move }).board, ...uncounted }),
  );
}

/** Each table one move on, with the count of the lines that go on from it for one more. */
const lines = (rules, children, count) =>
  children
    .map(
      (child) => `${tableKey(child)}: ${isWon(rules, child) ? "won" : count(rules, child).length}`,
    )
    .sort();

for (const flags of GAMES) {
  test(`${flags}: the page counts the same lines of play as the referee`, { skip }, async () => {
    dealvet(`vet ${flags} --want 2`);
    const page = dealvet("page winnable.json --out -");
    const families = page.match(/(?<=^\/\/ ---- )families\/.*/gm);
    assert.equal(families.length, 1);
    const { game, deals } = embedded(page);
    const rules = (await import(`../src/${families[0]}`)).rulesOf(game);
    const proofs = deals.map(({ board, proof }) => {
      const tables = [afterDeal(rules, tableOf(rules, board)).table];
      for (const word of proof.split(" ")) {
        const [table, move] = [tables.at(-1), readMove(rules, tables.at(-1), word)];
        assert.deepEqual([isWon(rules, table), moveFault(rules, table, move)], [false, null]);
        tables.push(afterMove(rules, table, move).table);
      }
      assert.ok(isWon(rules, tables.pop()));
      return tables;
    });
    for (let trial = 0; trial < TRIALS; trial++) {
      // Part of a proof reaches empty columns and long runs, and random moves go on from there.
      let table = pick(pick(proofs));
      for (let left = below(4) ** 3; left > 0; left--) {
        const legal = [...legalMoves(rules, table)];
        const rare = legal.filter(({ from, count }) => count > 1 || isFoundation(from));
        const move = pick(rare.length && below(2) ? rare : legal);
        const next = move && afterMove(rules, table, move).table;
        if (next && !isWon(rules, next)) table = next;
      }
      assert.deepEqual(
        lines(rules, pageChildren(rules, table), pageChildren),
        lines(rules, refereeChildren(rules, table), refereeMoves),
        tableKey(table),
      );
    }
  });
}
