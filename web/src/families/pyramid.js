// Pyramid.
import { RANK_KEYS, overlapping, placeOfCard, placesOfRank } from "../covering.js";
import { turning } from "../stock.js";
import { HOME, NEXT, STOCK, WASTE, lifted, outcomeOf, rankOf, topCard } from "../table.js";
import { blindScoreSentences } from "../words.js";

/** @import { Game, Rules } from "../rules.js" */
/** @import { Move, Table } from "../table.js" */

const ROWS = 7;
const ROW_STEP = 0.4;
const TOTAL = 13;
const PYRAMID = overlapping(
  Array.from({ length: ROWS }, (_, row) =>
    Array.from({ length: row + 1 }, (_, index) => (ROWS - 1 - row) / 2 + index),
  ),
  ROW_STEP,
);

/** @param {Table} table @param {string} place */
const rankAt = (table, place) => rankOf(topCard(table, place) ?? "");

/** The places that a move empties, the higher card's first. @param {Table} table @param {Move} move */
const emptied = (table, { from, to }) =>
  to === HOME ? [from] : [from, to].sort((a, b) => rankAt(table, b) - rankAt(table, a));

/** @param {Game} game @returns {Rules} */
export function rulesOf(game) {
  const stockPlays = game.stock !== "hidden";
  const { often, standing, turnFault, turned } = turning(1, game.passes ?? Infinity);
  const corners = stockPlays
    ? [
        { place: NEXT, x: 0 },
        { place: STOCK, x: 1, mark: "→" },
        { place: WASTE, x: 5, fan: 1 },
      ]
    : [
        { place: STOCK, x: 0 },
        { place: WASTE, x: 1, fan: 1 },
      ];
  const sources = [...PYRAMID.spots, ...corners]
    .map(({ place }) => place)
    .filter((place) => place !== STOCK);

  /** Whether a card can leave with another's. @param {Table} table @param {string} place @param {string} other */
  const isFreeWith = (table, place, other) =>
    PYRAMID.covers(table, place).every((cover) => game.covering_pair && cover === other);

  /** Whether a card is free, or could leave with the one on it. @param {Table} table @param {string} place */
  function isWithinReach(table, place) {
    const [cover] = PYRAMID.covers(table, place);
    return !cover || !pairFault(table, { from: place, to: cover, count: 1 });
  }

  /** @param {Table} table @param {Move} move */
  function pairFault(table, { from, to }) {
    if (to !== HOME && !(sources.includes(to) && topCard(table, to)))
      return "There is no card there to pair it with.";
    if (!isFreeWith(table, from, to) || !isFreeWith(table, to, from))
      return "That card is covered.";
    if (rankAt(table, from) + rankAt(table, to) === TOTAL) return null;
    return to === HOME ? "Only a king leaves alone." : "Those cards do not add up to 13.";
  }

  return {
    game,
    piles: ["rows", "stock", "waste", "pass"],
    layout: {
      bands: [
        {
          kind: "overlapping",
          spots: [...corners, { place: HOME, x: ROWS - 1, mark: "K" }, ...PYRAMID.spots],
        },
      ],
      across: ROWS,
      down: 1 + (ROWS - 1) * ROW_STEP,
    },
    liftFault: (table, from, count) =>
      count === 1 && sources.includes(from) && isWithinReach(table, from)
        ? null
        : "That card is covered.",
    dropFault: pairFault,
    turnFault,
    after(table, move) {
      if (move.from !== STOCK)
        return emptied(table, move).reduce((left, at) => lifted(left, at), outcomeOf(table));
      const outcome = turned(table);
      return stockPlays ? { ...outcome, shown: outcome.table.stock.slice(0, 1) } : outcome;
    },
    workLeft({ rows, stock, waste }) {
      const [above, beside] = [rows.flat().filter(Boolean).length, stock.length + waste.length];
      return above === 0 && game.win === "pyramid" ? 0 : above + beside;
    },
    readMove(table, word) {
      const [from, to = HOME] = word.split("+").map((card) => placeOfCard(table, sources, card));
      return { from, to, count: 1 };
    },
    writeMove: (table, move) =>
      emptied(table, move)
        .map((place) => topCard(table, place))
        .join("+"),
    wordOf: (move) => (move.with ? `${move.card}+${move.with}` : move.card),
    onlyTarget: (table, place) => (rankAt(table, place) === TOTAL ? HOME : null),
    placesFor: (table, key) =>
      placesOfRank(table, sources, key).filter((place) => isWithinReach(table, place)),
    standing,
    removesCards: true,
    welcome: "Tap two free cards that add up to 13, or drag one onto the other. Tap a king alone.",
    sentences: [
      "Remove pairs of free cards that add up to 13. An ace is 1, a jack 11 and a queen 12, and a king leaves alone.",
      `A card is free once nothing covers it, and so is the top card of the waste${stockPlays ? ", and of the stock" : ""}.`,
      ...(game.covering_pair ? ["A free card also pairs with one that it alone covers."] : []),
      `Turn the stock a card at a time, ${often}.`,
      `Clear the pyramid${game.win === "all" ? ", the stock and the waste" : ""} to win.`,
    ],
    keys: [RANK_KEYS, [["S", "W"], "Turn the stock, and choose the waste’s card"]],
    describeTiers: (grading) => blindScoreSentences(grading, "the covered cards or the stock"),
  };
}
