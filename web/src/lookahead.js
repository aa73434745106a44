// What the page works out for the player, within the rules and without the engine.
import { afterMove, isWon, legalMoves, moveFault, readMove, tidied } from "./rules.js";
import { STOCK, movedCard, rankOf, tableKey, topCard } from "./table.js";

/** @import { Rules } from "./rules.js" */
/** @import { Move, Outcome, Table } from "./table.js" */

/** A player with more positions than this to wander in is left to the engine to call stuck. */
const MOST_SHUFFLES = 300;

/** Whether no moves, however many, make progress; null if there are too many to tell. @param {Rules} rules @param {Table} start */
export function isStuck(rules, start) {
  if (isWon(rules, start)) return false;
  const key = (/** @type {Table} */ table) =>
    tableKey({ ...table, columns: [...table.columns].sort(), cells: [...table.cells].sort() });
  const work = rules.workLeft(start);
  // A map's iterator goes on to what is added on the way.
  const reached = new Map([[key(start), start]]);
  for (const table of reached.values()) {
    for (const move of legalMoves(rules, table)) {
      const next = afterMove(rules, table, move).table;
      if (rules.workLeft(next) < work) return false;
      if (reached.size > MOST_SHUFFLES) return null;
      if (!reached.has(key(next))) reached.set(key(next), next);
    }
  }
  return true;
}

/**
 * A key names a column and no card in it. This is the most of `move`'s cards that can go, or else
 * the move whose fault says most.
 * @param {Rules} rules @param {Table} table @param {Move} move @returns {Move}
 */
export function fittedMove(rules, table, move) {
  const moves = Array.from({ length: move.count }, (_, i) => ({ ...move, count: move.count - i }));
  const wanted = rankOf(topCard(table, move.to) ?? "") - 1;
  return (
    moves.find((choice) => !moveFault(rules, table, choice)) ??
    moves.find((choice) => rankOf(movedCard(table, choice)) === wanted) ?? { ...move, count: 1 }
  );
}

/** Each move of a line, with what it leads to. @param {Rules} rules @param {Table} table @param {string[]} words @returns {(Outcome & { move: Move })[]} */
export const playedOut = (rules, table, words) =>
  words.map((word) => {
    const move = readMove(rules, table, word);
    const outcome = afterMove(rules, table, move);
    table = outcome.table;
    return { ...outcome, move };
  });

/** A way to win. It is kept as positions, since the page makes some of its moves by itself. */
export class WinningLine {
  /** @param {Rules} rules @param {Table} start @param {string[]} words */
  constructor(rules, start, words) {
    this.rules = rules;
    const later = playedOut(rules, start, words).map((outcome) => tidied(rules, outcome).table);
    this.keys = [start, ...later].map(tableKey);
  }

  /** How far along it a table is, or -1. @param {Table} table */
  reach(table) {
    return this.keys.lastIndexOf(tableKey(table));
  }

  /**
   * Any turns of the stock that come next, and the move that they lead to. It is empty off the line.
   * @param {Table} table @returns {{ table: Table, move: Move }[]}
   */
  stepsFrom(table) {
    const { rules } = this;
    const here = this.reach(table);
    const [best] = [...(here < 0 ? [] : legalMoves(rules, table))]
      .map((move) => ({ move, next: tidied(rules, afterMove(rules, table, move)).table }))
      .map((step) => ({ ...step, reach: this.reach(step.next) }))
      .filter(({ reach }) => reach > here)
      .sort((one, other) => other.reach - one.reach);
    if (!best) return [];
    const { move, next } = best;
    return [{ table, move }, ...(move.from === STOCK ? this.stepsFrom(next) : [])];
  }
}
