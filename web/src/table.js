// Cards, places and moves, which every family shares. No table is ever changed in place.

/**
 * @typedef {object} Table The piles of the engine's boards. One that a family lacks is empty.
 * @property {string[][]} columns Each has its buried card first.
 * @property {number[]} hidden How many cards of each column lie face down.
 * @property {(string | null)[][]} rows From the top, with null for a card that is gone.
 * @property {(string | null)[]} cells
 * @property {string[]} foundations The top card of each suit that has any at home.
 * @property {string[]} stock Its next card first.
 * @property {string[]} waste Its top card last.
 * @property {number} pass
 */
/**
 * A place is named as in standard notation. A foundation is its suit's capital letter, and a place
 * in a row is the row and the index in it, as in `2.0`.
 * @typedef {{ from: string, to: string, count: number }} Move
 */
/**
 * A table, with the cards that turned up on the way to it, and those that went home unasked.
 * @typedef {{ table: Table, shown: string[], sent: string[] }} Outcome
 */

export const COLUMN_NAMES = [..."1234567890"];
export const CELL_NAMES = [..."abcdefgi"];
export const HOME = "h";
export const STOCK = "s";
/** The stock's next card, where that lies face up. */
export const NEXT = "n";
export const WASTE = "w";
/** It turns the next cards of the stock or, if that is empty, turns the waste over. */
export const TURN = { from: STOCK, to: WASTE, count: 1 };
export const RANKS = "A23456789TJQK";
export const SUITS = [..."CDHS"];

/** @type {Table} */
export const BARE_TABLE = {
  columns: [],
  hidden: [],
  rows: [],
  cells: [],
  foundations: [],
  stock: [],
  waste: [],
  pass: 1,
};

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} suit */
export const isRed = (suit) => suit === "D" || suit === "H";

/** @param {string} place */
export const isColumn = (place) => COLUMN_NAMES.includes(place);

/** @param {string} place */
export const isFoundation = (place) => SUITS.includes(place);

/** @param {string} place */
export const isInRow = (place) => place.includes(".");

/** @param {string} place */
export const rowAndIndex = (place) => place.split(".").map(Number);

/** Where a card that is put on a place goes: any foundation stands for home. @param {string} place */
export const targetAt = (place) => (isFoundation(place) ? HOME : place);

/** @param {Table} table @param {string} suit */
export const rankAtHome = (table, suit) =>
  rankOf(table.foundations.find((card) => card[1] === suit) ?? "");

/** @param {Table} table @param {string} place @returns {string[]} buried card first */
export function cardsAt(table, place) {
  if (isColumn(place)) return table.columns[COLUMN_NAMES.indexOf(place)] ?? [];
  if (place === WASTE) return table.waste;
  if (place === STOCK) return [...table.stock].reverse();
  if (place === NEXT) return table.stock.slice(0, 1);
  if (isFoundation(place))
    return [...RANKS.slice(0, rankAtHome(table, place))].map((rank) => rank + place);
  const [row, index] = isInRow(place) ? rowAndIndex(place) : [];
  const card = table.rows[row]?.[index] ?? table.cells[CELL_NAMES.indexOf(place)];
  return card ? [card] : [];
}

/** @param {Table} table @param {string} place */
export const topCard = (table, place) => cardsAt(table, place).at(-1);

/** The lowest of the cards that a move takes. @param {Table} table @param {Omit<Move, "to">} move */
export const movedCard = (table, { from, count }) => cardsAt(table, from).slice(-count)[0];

/** How many of a place's cards lie face down. @param {Table} table @param {string} place */
export const hiddenAt = (table, place) =>
  place === STOCK ? table.stock.length : (table.hidden[COLUMN_NAMES.indexOf(place)] ?? 0);

/** @template T @param {T[]} items @param {number} index @param {T} item */
const replaced = (items, index, item) => items.map((old, i) => (i === index ? item : old));

/** @param {Table} table @param {string} place @param {string[]} cards @returns {Table} */
export function withCards(table, place, cards) {
  if (isColumn(place))
    return { ...table, columns: replaced(table.columns, COLUMN_NAMES.indexOf(place), cards) };
  if (place === WASTE) return { ...table, waste: cards };
  if (place === NEXT) return { ...table, stock: [...cards, ...table.stock.slice(1)] };
  if (isFoundation(place)) {
    const top = (/** @type {string} */ suit) => (suit === place ? cards : cardsAt(table, suit));
    return { ...table, foundations: SUITS.flatMap((suit) => top(suit).slice(-1)) };
  }
  if (!isInRow(place))
    return { ...table, cells: replaced(table.cells, CELL_NAMES.indexOf(place), cards[0] ?? null) };
  const [row, index] = rowAndIndex(place);
  const changed = replaced(table.rows[row], index, cards[0] ?? null);
  return { ...table, rows: replaced(table.rows, row, changed) };
}

/** @param {Table} table @returns {Outcome} */
export const outcomeOf = (table) => ({ table, shown: [], sent: [] });

/** Takes cards off a place. One that this uncovers turns up. @param {Outcome} outcome @param {string} place @returns {Outcome} */
export function lifted({ table: before, shown, sent }, place, count = 1) {
  const left = cardsAt(before, place).slice(0, -count);
  const table = withCards(before, place, left);
  if (left.length === 0 || left.length > hiddenAt(table, place)) return { table, shown, sent };
  const hidden = replaced(table.hidden, COLUMN_NAMES.indexOf(place), left.length - 1);
  return { table: { ...table, hidden }, shown: [...shown, ...left.slice(-1)], sent };
}

/** Moves cards from one pile to another, whatever the rules. @param {Outcome} outcome @param {Move} move @returns {Outcome} */
export function shifted(outcome, { from, to, count }) {
  const run = cardsAt(outcome.table, from).slice(-count);
  const { table, ...rest } = lifted(outcome, from, count);
  const place = to === HOME ? run[0][1] : to;
  return { ...rest, table: withCards(table, place, [...cardsAt(table, place), ...run]) };
}

/** Text that is the same for the same table, and for no other. @param {Table} table */
export const tableKey = ({ columns, hidden, rows, cells, foundations, stock, waste, pass }) =>
  [...columns, hidden, ...rows, cells, foundations, stock, waste, pass].join("/");
