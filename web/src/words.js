// What the page says, to the eye and to a screen reader.
import { COLUMN_NAMES, HOME, NEXT, STOCK, WASTE, hiddenAt, movedCard, rankOf } from "./table.js";
import { isColumn, isFoundation, isInRow, rowAndIndex, topCard } from "./table.js";

/** @import { Rules } from "./rules.js" */
/** @import { Move, Outcome, Table } from "./table.js" */

/** @type {Record<string, string>} */
const SUIT_WORDS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const RANK_WORDS = { A: "ace", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const PLACE_WORDS = {
  [HOME]: "the foundation",
  [STOCK]: "the stock",
  [NEXT]: "the top of the stock",
  [WASTE]: "the waste",
};
/** The selector after each asks for a plain glyph, not an emoji. @type {Record<string, string>} */
export const GLYPHS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };

/** @param {number | bigint} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {string} card */
export const rankSign = (card) => (card[0] === "T" ? "10" : card[0]);

/** @param {string} card */
export const cardName = (card) =>
  `${RANK_WORDS[card[0]] ?? rankOf(card)} of ${SUIT_WORDS[card[1]]}`;

/** @param {string[]} cards */
const cardNames = (cards) => cards.map((card) => `the ${cardName(card)}`).join(" and ");

/** @param {string} place */
export function placeName(place) {
  if (isFoundation(place)) return `${SUIT_WORDS[place]} foundation`;
  if (isColumn(place)) return `column ${COLUMN_NAMES.indexOf(place) + 1}`;
  if (isInRow(place)) return `row ${rowAndIndex(place)[0] + 1}`;
  return PLACE_WORDS[place] ?? `cell ${place}`;
}

/** @param {Table} table @param {string} from @param {number} count */
export function runName(table, from, count) {
  const first = cardNames([movedCard(table, { from, count })]);
  return count === 1 ? first : `${first} and ${counted(count - 1, "card")} on it`;
}

/** The card that a move takes, and any that it goes to. @param {Table} table @param {Move} move */
const meeting = (table, move) => [movedCard(table, move), topCard(table, move.to) ?? []].flat();

/** The verb of a move in the past tense, its noun, and what follows either. @param {Rules} rules @param {Table} before @param {Move} move */
function moveWords(rules, before, move) {
  const { from, to, count } = move;
  if (from === STOCK)
    return ["Turned", "turn", before.stock.length ? "the stock" : "the waste over"];
  if (rules.removesCards) return ["Removed", "removal", cardNames(meeting(before, move))];
  return ["Moved", "move", `${runName(before, from, count)} to ${placeName(to)}`];
}

/** A sentence to add to another, if there are any cards. @param {string[]} cards @param {string} verb */
export function cardsSentence(cards, verb) {
  if (cards.length === 0) return "";
  const subject = cards.length > 2 ? counted(cards.length, "card") : cardNames(cards);
  return ` ${capitalised(subject)} ${verb}.`;
}

/** @param {Rules} rules @param {Table} before @param {Move} move @param {Outcome} outcome */
export function moveSentence(rules, before, move, { shown, sent }) {
  const [verb, , what] = moveWords(rules, before, move);
  return `${verb} ${what}.${cardsSentence(shown, "turned up")}${cardsSentence(sent, "went home")}`;
}

/** @param {Rules} rules @param {Table} before @param {Move} move @param {string[]} sent home after it */
export function undoSentence(rules, before, move, sent) {
  const [, noun, what] = moveWords(rules, before, move);
  const undone = move.from === STOCK ? noun : `${noun} of ${what}`;
  return `Undid the ${undone}.${cardsSentence(sent, "came back from home")}`;
}

/** As in "7♥ onto 8♠". A card with a twin in sight has its place too. @param {Rules} rules @param {Table} table @param {Move} move */
function briefly(rules, table, move) {
  const inSight = table.columns.flatMap((cards, i) =>
    cards.slice(hiddenAt(table, COLUMN_NAMES[i])),
  );
  const [card, base] = meeting(table, move).map((it, i) => {
    const hasTwin = inSight.indexOf(it) !== inSight.lastIndexOf(it);
    const where = hasTwin ? ` in ${placeName(i ? move.to : move.from)}` : "";
    return `${rankSign(it)}${GLYPHS[it[1]]}${where}`;
  });
  if (rules.removesCards) return `remove ${card}${base ? ` and ${base}` : ""}`;
  return base ? `${card} onto ${base}` : `${card} to ${placeName(move.to)}`;
}

/** @param {Rules} rules @param {{ table: Table, move: Move }[]} steps any turns, and the move that they lead to */
export function hintSentence(rules, steps) {
  const turns = steps.filter(({ move }) => move.from === STOCK).length;
  const turn = `turn ${turns > 1 ? `the stock ${turns} times` : moveWords(rules, steps[0].table, steps[0].move)[2]}`;
  const then = steps.slice(turns).map(({ table, move }) => briefly(rules, table, move));
  return `Hint: ${[...(turns ? [turn] : []), ...then].join(", then ")}.`;
}

/** @param {{ least_blind_score: { easy: number, medium: number } }} grading @param {string} unseen */
export const blindScoreSentences = ({ least_blind_score: { easy, medium } }, unseen) =>
  `A deal’s tier goes by how far simple programs get when they cannot see ${unseen}. On average they clear at least ${easy}% of an easy deal, and ${medium}% of a medium one. A hard deal can be won too, but they clear less of it.`;
