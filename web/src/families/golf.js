// Golf, and TriPeaks, which is Golf with its cards in three peaks.
import { RANK_KEYS, overlapping, placeOfCard, placesOfRank } from "../covering.js";
import { turning } from "../stock.js";
import { COLUMN_NAMES, STOCK, WASTE, isInRow, movedCard, rankOf, topCard } from "../table.js";
import { outcomeOf, shifted } from "../table.js";
import { blindScoreSentences, counted } from "../words.js";

/** @import { Game, Layout, Rules } from "../rules.js" */
/** @import { Table } from "../table.js" */

const COLUMNS = COLUMN_NAMES.slice(0, 7).map((place) => ({ place }));
const PEAKS = overlapping(
  [
    [1.5, 4.5, 7.5],
    [1, 2, 4, 5, 7, 8],
    [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5],
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
  ],
  0.5,
);

/** @type {Layout} */
const IN_COLUMNS = {
  bands: [
    { kind: "columns", spots: COLUMNS },
    {
      kind: "line",
      spots: [
        { place: STOCK, x: 2 },
        { place: WASTE, fan: 1 },
      ],
    },
  ],
  across: COLUMNS.length,
  down: 4,
  strips: 4,
};

/** @type {Layout} */
const IN_PEAKS = {
  bands: [
    {
      kind: "overlapping",
      spots: [
        ...PEAKS.spots,
        { place: STOCK, x: 3.75, y: 2.8 },
        { place: WASTE, fan: 1, x: 5.25, y: 2.8 },
      ],
    },
  ],
  across: 10,
  down: 3.8,
};

/** @type {Record<string, string>} */
const RANK_RULES = {
  plain: "Kings and aces do not go on each other.",
  wrap: "Kings and aces go on each other.",
  "dead-king": "No card goes on a king, and no king on an ace.",
};

/** @param {Table} table */
const cardsLeft = ({ columns, rows }) => [...columns, ...rows].flat().filter(Boolean).length;

/** @param {Game} game @returns {Rules} */
export function rulesOf(game) {
  const hasPeaks = game.tableau === "peaks";
  const places = (hasPeaks ? PEAKS.spots : COLUMNS).map(({ place }) => place);
  const { turnFault, turned } = turning(1, 1);
  const isCovered = (/** @type {Table} */ table, /** @type {string} */ place) =>
    PEAKS.covers(table, place).length > 0;
  return {
    game,
    piles: [hasPeaks ? "rows" : "columns", "stock", "waste"],
    layout: hasPeaks ? IN_PEAKS : IN_COLUMNS,
    isFaceDown: isCovered,
    liftFault(_, from, count) {
      if (from === WASTE) return "Cards stay on the waste.";
      return count > 1 ? "That card is covered." : null;
    },
    dropFault(table, move) {
      const base = topCard(table, WASTE);
      if (move.to !== WASTE) return "Cards go only onto the waste.";
      if (!base) return game.first === "free" ? null : "Turn the stock first.";
      if (game.ranks === "dead-king" && base[0] === "K") return "No card goes on a king.";
      const apart = Math.abs(rankOf(movedCard(table, move)) - rankOf(base));
      if (apart === 12) return game.ranks === "wrap" ? null : RANK_RULES.plain;
      return apart === 1 ? null : "A card must be one rank above or below the waste’s.";
    },
    turnFault,
    after(table, move) {
      if (move.from === STOCK) return turned(table);
      const after = shifted(outcomeOf(table), move).table;
      const freed = places.filter((place) => isCovered(table, place) && !isCovered(after, place));
      return { table: after, shown: freed.flatMap((at) => topCard(after, at) ?? []), sent: [] };
    },
    // Turning counts, or the player would be told of a dead end that the stock still hides.
    workLeft: (table) => cardsLeft(table) && cardsLeft(table) + table.stock.length,
    readMove: (table, word) => ({ from: placeOfCard(table, places, word), to: WASTE, count: 1 }),
    writeMove: movedCard,
    wordOf: ({ card }) => card,
    onlyTarget: (_, place) => (place === WASTE ? null : WASTE),
    placesFor(table, key) {
      const free = places.filter((place) => isInRow(place) && !isCovered(table, place));
      return placesOfRank(table, free, key);
    },
    standing: (table) => `${counted(cardsLeft(table), "card")} left`,
    welcome: "Tap a card that is one rank above or below the waste’s. Or drag it there.",
    sentences: [
      "An uncovered card goes onto the waste if it is one rank above or below the top card there, in any suit.",
      RANK_RULES[game.ranks],
      ...(game.first === "free" ? ["The waste starts empty, and then takes any card."] : []),
      "Turn the stock when you like, for one pass.",
      `Clear the ${hasPeaks ? "three peaks" : "columns"} to win.`,
    ],
    keys: [hasPeaks ? RANK_KEYS : [["1–7"], "Play a column’s card"], [["S"], "Turn the stock"]],
    describeTiers: (grading) => blindScoreSentences(grading, "the covered cards or the stock"),
  };
}
