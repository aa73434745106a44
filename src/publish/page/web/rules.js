// The rules of play. Nothing here touches the page, and no table is ever changed in place.

/**
 * @typedef {{ name: string, columns: number, cells: number, build: string, empty_column: string }} Game
 * @typedef {{ columns: string[][], cells: (string | null)[], home: Record<string, number> }} Table
 * @typedef {{ from: string, to: string, count: number }} Move Places are in standard notation.
 * @typedef {"nothing" | "sequence" | "room" | "single" | "taken" | "home" | "fit" | "king"} Fault
 */

export const COLUMN_NAMES = "1234567890";
export const CELL_NAMES = "abcdefgi";
export const HOME = "h";
export const RANKS = "A23456789TJQK";
export const SUITS = [..."CDHS"];

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} suit */
export const isRed = (suit) => suit === "D" || suit === "H";

/** @param {string} place */
export const isColumn = (place) => COLUMN_NAMES.includes(place);

/** @param {Table} table @returns {string[]} every column, then every cell */
export const placesOf = (table) => [
  ...COLUMN_NAMES.slice(0, table.columns.length),
  ...CELL_NAMES.slice(0, table.cells.length),
];

/** @param {Table} table @param {string} place @returns {string[]} buried card first */
export function cardsAt(table, place) {
  if (isColumn(place)) return table.columns[COLUMN_NAMES.indexOf(place)];
  const card = table.cells[CELL_NAMES.indexOf(place)];
  return card ? [card] : [];
}

/** @param {Game} game @param {string} card @param {string} base */
function fits(game, card, base) {
  if (rankOf(card) + 1 !== rankOf(base)) return false;
  if (game.build === "same-suit") return card[1] === base[1];
  return game.build === "any-suit" || isRed(card[1]) !== isRed(base[1]);
}

/** The longest run that can move. @param {Game} game @param {Table} table @param {string} [to] */
export function room(game, table, to) {
  const empty = placesOf(table).filter((place) => cardsAt(table, place).length === 0);
  const doublings = empty.filter(
    (place) => isColumn(place) && place !== to && game.empty_column === "any-card",
  );
  return (1 + empty.filter((place) => !isColumn(place)).length) * 2 ** doublings.length;
}

/**
 * Why `count` cards cannot be picked up, if they cannot.
 * @param {Game} game @param {Table} table @param {string} from @param {number} count
 * @returns {Fault | null}
 */
export function liftFault(game, table, from, count) {
  const run = cardsAt(table, from).slice(-count);
  if (run.length < count) return "nothing";
  if (run.some((card, i) => i > 0 && !fits(game, card, run[i - 1]))) return "sequence";
  return count > room(game, table) ? "room" : null;
}

/** Why a move is illegal, if it is. @param {Game} game @param {Table} table @param {Move} move @returns {Fault | null} */
export function moveFault(game, table, { from, to, count }) {
  if (from === to) return "nothing";
  if (count > 1 && !isColumn(to)) return "single";
  const lifting = liftFault(game, table, from, count);
  if (lifting && lifting !== "room") return lifting;
  const [card] = cardsAt(table, from).slice(-count);
  const [base] = cardsAt(table, to).slice(-1);
  if (to === HOME) return rankOf(card) === table.home[card[1]] + 1 ? null : "home";
  if (!isColumn(to)) return base ? "taken" : null;
  if (base && !fits(game, card, base)) return "fit";
  if (!base && game.empty_column === "kings-only" && card[0] !== "K") return "king";
  return count > room(game, table, to) ? "room" : null;
}

/** The table after a legal move. @param {Table} table @param {Move} move @returns {Table} */
export function afterMove(table, { from, to, count }) {
  const run = cardsAt(table, from).slice(-count);
  const changed = (/** @type {string} */ place) => {
    const cards = cardsAt(table, place);
    return place === from ? cards.slice(0, -count) : place === to ? [...cards, ...run] : cards;
  };
  return {
    columns: table.columns.map((_, i) => changed(COLUMN_NAMES[i])),
    cells: table.cells.map((_, i) => changed(CELL_NAMES[i])[0] ?? null),
    home: to === HOME ? { ...table.home, [run[0][1]]: rankOf(run[0]) } : table.home,
  };
}

/** Whether every card that could lie on `card` can be home already. @param {Game} game @param {Table} table @param {string} card */
function isSafe(game, table, card) {
  const lower = SUITS.map((suit) => RANKS[rankOf(card) - 2] + suit);
  return (
    rankOf(card) <= 2 ||
    lower.every((other) => !fits(game, other, card) || table.home[other[1]] >= rankOf(other))
  );
}

/** The table once every safe card has gone home. @param {Game} game @param {Table} table @returns {Table} */
export function afterAutoplay(game, table) {
  const safe = placesOf(table)
    .map((from) => ({ from, to: HOME, count: 1 }))
    .find(
      (move) =>
        !moveFault(game, table, move) &&
        isSafe(game, table, cardsAt(table, move.from).slice(-1)[0]),
    );
  return safe ? afterAutoplay(game, afterMove(table, safe)) : table;
}

/** @param {Table} table */
export const isWon = (table) => SUITS.every((suit) => table.home[suit] === RANKS.length);

/** A run can move only if a single card can. @param {Game} game @param {Table} table */
export function hasMove(game, table) {
  const places = placesOf(table);
  return places.some((from) =>
    [...places, HOME].some((to) => !moveFault(game, table, { from, to, count: 1 })),
  );
}

/** Reads `5a` or `13v2`. @param {string} word @returns {Move} */
export const readMove = (word) => ({
  from: word[0],
  to: word[1],
  count: parseInt(word[3] ?? "1", 16),
});
