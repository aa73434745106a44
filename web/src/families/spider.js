// Spider, with one suit, two or four.
import { BUILDING, COLUMN_KEYS, columnFault, columnSpots, runFault } from "../building.js";
import { HOME, RANKS, STOCK, cardsAt, hiddenAt, isColumn } from "../table.js";
import { lifted, outcomeOf, shifted } from "../table.js";
import { blindScoreSentences, counted } from "../words.js";

/** @import { Game, Rules } from "../rules.js" */
/** @import { Outcome, Table } from "../table.js" */

const COLUMNS = columnSpots(10);
const SUITS_TO_FINISH = 8;

/** @param {Table} table */
const cardsInPlay = ({ columns, stock }) => columns.flat().length + stock.length;

/** A whole suit leaves its column. @param {Outcome} outcome @returns {Outcome} */
function withoutFinishedSuits(outcome) {
  const { table, sent } = outcome;
  const finished = COLUMNS.find(
    ({ place }) =>
      cardsAt(table, place).length - hiddenAt(table, place) >= RANKS.length &&
      !runFault("same-suit", table, place, RANKS.length),
  );
  if (!finished) return outcome;
  return withoutFinishedSuits({
    ...lifted(outcome, finished.place, RANKS.length),
    sent: [...sent, ...cardsAt(table, finished.place).slice(-RANKS.length)],
  });
}

/** @param {Table} table @returns {Outcome} */
function dealtAcross(table) {
  const shown = table.stock.slice(0, COLUMNS.length);
  const columns = table.columns.map((cards, i) => [...cards, ...shown.slice(i, i + 1)]);
  return { table: { ...table, columns, stock: table.stock.slice(shown.length) }, shown, sent: [] };
}

/** @param {Game} game @returns {Rules} */
export function rulesOf(game) {
  return {
    ...BUILDING,
    game,
    piles: ["columns", "hidden", "stock"],
    layout: {
      bands: [
        { kind: "line", spots: [{ place: STOCK }, { place: HOME, mark: "K–A", x: -1 }] },
        { kind: "columns", spots: COLUMNS },
      ],
      across: COLUMNS.length,
      down: 5.2,
      strips: 12,
    },
    liftFault: (table, from, count) => runFault("same-suit", table, from, count),
    dropFault: (table, move) =>
      isColumn(move.to)
        ? columnFault("any-suit", "any-card", table, move)
        : "Cards move only between columns. A finished suit leaves by itself.",
    turnFault({ stock, columns }) {
      if (stock.length === 0) return "The stock is used up.";
      return columns.every((cards) => cards.length) ? null : "Fill every empty column first.";
    },
    after: (table, move) =>
      move.from === STOCK ? dealtAcross(table) : shifted(outcomeOf(table), move),
    autoplay: withoutFinishedSuits,
    workLeft: (table) =>
      table.hidden.reduce((sum, cards) => sum + cards, cardsInPlay(table) + table.stock.length),
    standing: (table) =>
      `${SUITS_TO_FINISH - cardsInPlay(table) / RANKS.length} of ${SUITS_TO_FINISH} suits`,
    sentences: [
      `There are 104 cards, of ${counted(game.suits, "suit")}.`,
      "A card, or a falling run in one suit, moves onto any card one rank higher, or to an empty column.",
      "Turning the stock deals a card to every column, and cannot be done while one is empty.",
      "A run from king to ace in one suit leaves the table, and eight of those win.",
    ],
    keys: [COLUMN_KEYS, [["S"], "Deal from the stock"]],
    describeTiers: (grading) => blindScoreSentences(grading, "the face-down cards or the stock"),
  };
}
