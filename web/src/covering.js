// For the families whose cards lie in rows, each under two of the next.
import { RANKS, cardsAt, isInRow, rowAndIndex, topCard } from "./table.js";

/** @import { Spot } from "./rules.js" */
/** @import { Table } from "./table.js" */

/** @type {[string[], string]} */
export const RANK_KEYS = [
  ["A", "2–9", "T", "J", "Q", "K"],
  "Play the free card of that rank. If there are several, go from one to the next, for Enter",
];

/**
 * A card covers those of the row above that are half a card to either side.
 * @param {number[][]} lefts how far each card of each row is from the left, in cards
 * @param {number} step how far each row is below the last
 */
export function overlapping(lefts, step) {
  /** @type {Spot[]} */
  const spots = lefts.flatMap((row, y) =>
    row.map((x, index) => ({ place: `${y}.${index}`, x, y: y * step })),
  );
  /** The places whose cards lie on this one. @param {Table} table @param {string} place */
  function covers(table, place) {
    if (!isInRow(place)) return [];
    const [row, index] = rowAndIndex(place);
    const isBeside = (/** @type {number} */ x) => Math.abs(x - lefts[row][index]) === 0.5;
    return (lefts[row + 1] ?? []).flatMap((x, i) =>
      isBeside(x) && table.rows[row + 1][i] ? [`${row + 1}.${i}`] : [],
    );
  }
  return { spots, covers };
}

/** @param {Table} table @param {string[]} places @param {string} card */
export const placeOfCard = (table, places, card) =>
  places.find((place) => topCard(table, place) === card) ?? "";

/** Those of the places whose card has a key's rank. `1` and `0` are an ace and a ten. @param {Table} table @param {string[]} places @param {string} key */
export function placesOfRank(table, places, key) {
  const rank = { 0: "T", 1: "A" }[key] ?? [...RANKS].find((it) => it === key.toUpperCase());
  return rank ? places.filter((place) => cardsAt(table, place).at(-1)?.[0] === rank) : [];
}
