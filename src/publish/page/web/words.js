// What the page says, to the eye and to a screen reader.
import { COLUMN_NAMES, HOME, cardsAt, isColumn, rankOf, room } from "./rules.js";

/** @import { Fault, Game, Move, Table } from "./rules.js" */

/** @type {Record<string, string>} */
export const SUIT_WORDS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const RANK_WORDS = { A: "ace", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const BUILD_WORDS = {
  "alternate-colours": "in alternate colours",
  "same-suit": "in suit",
  "any-suit": "in any suit",
};

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} card */
export const cardName = (card) =>
  `${RANK_WORDS[card[0]] ?? rankOf(card)} of ${SUIT_WORDS[card[1]]}`;

/** @param {string} place */
export function placeName(place) {
  if (place === HOME) return "the foundation";
  return isColumn(place) ? `column ${COLUMN_NAMES.indexOf(place) + 1}` : `cell ${place}`;
}

/** @param {Table} table @param {string} from @param {number} count */
export function runName(table, from, count) {
  const first = `the ${cardName(cardsAt(table, from).slice(-count)[0])}`;
  return count === 1 ? first : `${first} and ${counted(count - 1, "card")} on it`;
}

/** @param {Table} before @param {Move} move */
export const moveSentence = (before, { from, to, count }) =>
  `Moved ${runName(before, from, count)} to ${placeName(to)}.`;

/** @param {Fault} fault @param {Game} game @param {Table} table @param {{ to?: string, count: number }} move */
export function faultSentence(fault, game, table, { to, count }) {
  const building = `down ${BUILD_WORDS[game.build]}`;
  return {
    nothing: "There is no card to pick up there.",
    sequence: `Those cards are not a sequence: they must run ${building}.`,
    room: `There is no room to move ${count} cards: only ${room(game, table, to)} can go at once.`,
    single: "Only one card at a time can go there.",
    taken: "That cell is taken.",
    home: "Foundations build up in suit from the ace.",
    fit: `That does not go there: columns build ${building}.`,
    king: "Only a king can start a column.",
  }[fault];
}

/** @param {Game} game */
export function rulesSentence(game) {
  const starter = game.empty_column === "kings-only" ? "Only a king" : "Any card";
  return (
    `${game.columns} columns build down ${BUILD_WORDS[game.build]}, with ${counted(game.cells, "free cell")}. ` +
    `${starter} may start an empty column. Build each foundation up in suit, from ace to king; no card comes back down.`
  );
}
