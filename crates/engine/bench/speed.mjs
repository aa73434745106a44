// Times the engine as a game calls it, with dealvet on the PATH:
//   node speed.mjs PATH/dealvet_engine.wasm [DEALS] ["klondike --draw 3" …]
// It asks for a hint at every move, as if the player never followed a line.

import { execFileSync } from "node:child_process";

import { load } from "../js/dealvet.mjs";

/** @import { Board, Move } from "../js/dealvet.mjs" */

const EVERY_FAMILY = [
  "freecell",
  "klondike --draw 1",
  "klondike --draw 3",
  "spider --suits 1",
  "spider --suits 2",
  "spider --suits 4",
  "pyramid --passes 3 --win pyramid",
  "tripeaks",
  "golf --ranks plain",
];
/** A game that takes more hints than this is going in circles. */
const MOST_HINTS = 2000;

const [wasm, deals = "365", ...games] = process.argv.slice(2);
const engine = await load(wasm);

/**
 * @template T
 * @param {number[]} times
 * @param {() => T} work
 */
function timed(times, work) {
  const start = performance.now();
  const result = work();
  times.push(performance.now() - start);
  return result;
}

/** The median, the 99th percentile and the most. @param {number[]} values */
function spread(values) {
  values.sort((a, b) => a - b);
  const at = (/** @type {number} */ share) => values[Math.ceil(share * values.length) - 1] ?? NaN;
  return [0.5, 0.99, 1].map((share) => Number(at(share).toFixed(1))).join(", ");
}

/**
 * Follows hints while there are any, and gives their number if they win.
 * @param {object} game
 * @param {Board} board
 * @param {(board: Board) => { move?: Partial<Move> | null }} hint
 */
function follow(game, board, hint) {
  for (let count = 0; count < MOST_HINTS; count++) {
    const { move } = hint(board);
    if (!move) return engine.hint({ game, board, budget: 1 }).move === null ? [count] : [];
    board = engine.play({ game, board, move }).board;
  }
  throw new Error(`the hints go in circles at ${JSON.stringify(board)}`);
}

console.log(`Of ${deals} winnable deals: the median, the 99th percentile and the most, in ms.\n`);
console.log("| Game | `next` | `hint` | Hints to a win | Won | Fair `hint` | Won | `stuck` |");
console.log(`|---${"|--:".repeat(7)}|`);
for (const flags of games.length ? games : EVERY_FAMILY) {
  const game = JSON.parse(`${execFileSync("dealvet", ["game", ...flags.split(" ")])}`);
  /** @type {number[][]} */
  const [next, hints, fairHints, stuck, wins, fairWins] = [[], [], [], [], [], []];
  const hint = (/** @type {Board} */ board) => timed(hints, () => engine.hint({ game, board }));
  const fairHint = (/** @type {Board} */ board) => {
    timed(stuck, () => engine.stuck({ game, board }));
    return timed(fairHints, () => engine.hint({ game, board, peek: false }));
  };
  for (let seed = 0; next.length < Number(deals);) {
    seed = Number(timed(next, () => engine.next({ game, seed: seed + 1 })).seed);
    const board = engine.deal({ game, seed });
    wins.push(...follow(game, board, hint));
    fairWins.push(...follow(game, board, fairHint));
  }
  const peeking = [...[next, hints, wins].map(spread), wins.length];
  const fair = [spread(fairHints), fairWins.length, spread(stuck)];
  console.log(`| ${[flags, ...peeking, ...fair].join(" | ")} |`);
}
