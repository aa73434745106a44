// A small game of Klondike that draws three cards. It knows nothing of dealvet.
//
// A card is its rank and its suit, as in "TD". A move is from and to a column ("1" to "7"), home
// ("h"), the stock ("s") or the waste ("w").

import seedrandom from "seedrandom";

/**
 * @typedef {object} Table
 * @property {string[][]} columns Each has its buried card first.
 * @property {number[]} hidden How many cards of each column lie face down.
 * @property {string[]} stock The next card first.
 * @property {string[]} waste The top card last.
 * @property {string[]} foundations The top card of each suit that has any at home.
 * @property {number} pass Which time through the stock this is.
 *
 * @typedef {{ from: string, to: string, card?: string }} Move
 */

const DRAW = 3;
const RANKS = "A23456789TJQK";

const rank = (/** @type {string} */ card) => RANKS.indexOf(card[0]) + 1;
const isRed = (/** @type {string} */ card) => "DH".includes(card[1]);

/** @param {string | number} seed @returns {Table} */
export function deal(seed) {
  const random = seedrandom(String(seed));
  const deck = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  for (let last = deck.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  const hidden = [0, 1, 2, 3, 4, 5, 6];
  const columns = hidden.map((count) => deck.splice(0, count + 1));
  return { columns, hidden, stock: deck, waste: [], foundations: [], pass: 1 };
}

/** Every move that the player may make. @param {Table} table @returns {Move[]} */
export function moves({ columns, hidden, stock, waste, foundations }) {
  /** @type {Move[]} */
  const legal = [];
  if (stock.length) legal.push({ from: "s", to: "w" });
  else if (waste.length) legal.push({ from: "w", to: "s" });

  const faceUp = columns.map((cards, index) => [index + 1, cards.slice(hidden[index])]);
  /** @type {Record<string, string[]>} */
  const piles = { ...Object.fromEntries(faceUp), w: waste.slice(-1), h: foundations };
  for (const [from, cards] of Object.entries(piles)) {
    for (const card of cards) {
      const home = foundations.find((top) => top[1] === card[1]);
      const isNext = rank(card) === (home ? rank(home) : 0) + 1;
      if (isNext && card === cards.at(-1)) legal.push({ card, from, to: "h" });
      columns.forEach((column, index) => {
        if (fits(card, column.at(-1))) legal.push({ card, from, to: String(index + 1) });
      });
    }
  }
  return legal;
}

/** @param {string} card @param {string | undefined} under */
function fits(card, under) {
  if (!under) return card[0] === "K";
  return rank(card) === rank(under) - 1 && isRed(card) !== isRed(under);
}

/** Makes a move, or throws if the rules forbid it. @param {Table} table @param {Move} move */
export function play(table, { card, from, to }) {
  const isIt = (/** @type {Move} */ it) =>
    it.from === from && it.to === to && (it.card ?? card) === card;
  const move = moves(table).find(isIt);
  if (!move) throw new Error("the rules forbid that move");

  if (move.card) put(table, to, take(table, from, move.card));
  else if (from === "s") table.waste.push(...table.stock.splice(0, DRAW));
  else [table.stock, table.pass] = [table.waste.splice(0), table.pass + 1];
  return table;
}

/** @param {Table} table @param {string} from @param {string} card */
function take({ columns, hidden, waste, foundations }, from, card) {
  if (from === "w") return waste.splice(-1);
  if (from === "h") {
    const lower = rank(card) > 1 ? [RANKS[rank(card) - 2] + card[1]] : [];
    return foundations.splice(foundations.indexOf(card), 1, ...lower);
  }
  const index = Number(from) - 1;
  const run = columns[index].splice(columns[index].indexOf(card));
  if (hidden[index] > 0 && hidden[index] === columns[index].length) hidden[index]--;
  return run;
}

/** @param {Table} table @param {string} to @param {string[]} cards */
function put(table, to, cards) {
  if (to !== "h") table.columns[Number(to) - 1].push(...cards);
  else table.foundations = [...table.foundations.filter((top) => top[1] !== cards[0][1]), ...cards];
}

/** @param {Table} table */
export const isWon = (table) => table.foundations.filter((top) => top[0] === "K").length === 4;
