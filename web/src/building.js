// For the families whose columns are built down: their notation, their foundations and autoplay.
import {
  COLUMN_NAMES,
  HOME,
  RANKS,
  SUITS,
  cardsAt,
  isFoundation,
  isRed,
  movedCard,
  rankAtHome,
  rankOf,
  shifted,
  topCard,
} from "./table.js";

/** @import { EngineMove, Fault, Game, Spot } from "./rules.js" */
/** @import { Move, Outcome, Table } from "./table.js" */

/** @type {Record<string, string>} */
export const BUILD_WORDS = {
  "alternate-colours": "in alternate colours",
  "same-suit": "in suit",
  "any-suit": "in any suit",
};

/** @type {[string[], string]} */
export const COLUMN_KEYS = [
  ["1–9", "0"],
  "Pick up a column’s run, or put cards there. Again: hold one fewer",
];

/** @param {Move} move */
const inNotation = ({ from, to, count }) =>
  isFoundation(from)
    ? `${HOME}${to}${from.toLowerCase()}`
    : `${from}${to}${count > 1 ? `v${count.toString(16)}` : ""}`;

/** What these families' `Rules` have in common. */
export const BUILDING = {
  welcome: "Tap a card to pick it up, then tap where it should go. Or drag it there.",

  /** Reads `5a`, `13v2` or `h3c`. @param {Table} _ @param {string} word @returns {Move} */
  readMove: (_, word) => ({
    from: word[0] === HOME ? word.slice(2).toUpperCase() : word[0],
    to: word[1],
    count: parseInt(word[3] ?? "1", 16),
  }),

  writeMove: (/** @type {Table} */ _, /** @type {Move} */ move) => inNotation(move),

  /** @param {EngineMove} move */
  wordOf: (move) => inNotation(move.from === HOME ? { ...move, from: move.card[1] } : move),
};

/** @param {number} count @returns {Spot[]} */
export const columnSpots = (count, mark = "") =>
  COLUMN_NAMES.slice(0, count).map((place) => ({ place, mark }));

/** @type {Spot[]} */
export const FOUNDATION_SPOTS = SUITS.map((place, i) => ({ place, fan: 1, x: i - SUITS.length }));

/** @param {string} build @param {string} card @param {string} base */
export function fits(build, card, base) {
  if (rankOf(card) + 1 !== rankOf(base)) return false;
  if (build === "same-suit") return card[1] === base[1];
  return build === "any-suit" || isRed(card[1]) !== isRed(base[1]);
}

/** @param {string} build @param {Table} table @param {string} from @param {number} count @returns {Fault} */
export function runFault(build, table, from, count) {
  const run = cardsAt(table, from).slice(-count);
  return run.slice(1).every((card, i) => fits(build, card, run[i]))
    ? null
    : `Those cards are not a sequence: they must run down ${BUILD_WORDS[build]}.`;
}

/** @param {Game} game @returns {Fault} */
export const takeBackFault = (game) =>
  game.take_back ? null : "No card comes back from the foundations.";

/** @param {string} build @param {string} starter as `empty_column` @param {Table} table @param {Move} move @returns {Fault} */
export function columnFault(build, starter, table, move) {
  const [card, base] = [movedCard(table, move), topCard(table, move.to)];
  if (base && fits(build, card, base)) return null;
  if (base) return `That does not go there: columns build down ${BUILD_WORDS[build]}.`;
  if (starter === "none") return "An empty column stays empty in this game.";
  return starter === "kings-only" && card[0] !== "K" ? "Only a king can start a column." : null;
}

/** @param {Table} table @param {string} card */
const isNextHome = (table, card) => rankOf(card) === rankAtHome(table, card[1]) + 1;

/** @param {Table} table @param {Move} move @returns {Fault} */
export const homeFault = (table, move) =>
  move.count === 1 && isNextHome(table, movedCard(table, move))
    ? null
    : "Foundations build up in suit from the ace, a card at a time.";

/** @param {Table} table */
export const cardsNotHome = (table) =>
  SUITS.reduce((sum, suit) => sum + RANKS.length - rankAtHome(table, suit), 0);

/** @param {string} build @param {string} rule @param {Table} table @param {string} card */
function goesUnasked(build, rule, table, card) {
  const [rank, own] = [rankOf(card), isRed(card[1])];
  const within = (/** @type {number} */ ranks, /** @type {boolean} */ red) =>
    SUITS.every((suit) => isRed(suit) !== red || rankAtHome(table, suit) + ranks >= rank);
  if (rule === "none" || !isNextHome(table, card)) return false;
  if (rule === "eager" || build === "same-suit" || rank <= 2) return true;
  if (build === "any-suit") return within(1, !own) && within(1, own);
  return within(1, !own) || (rule === "wide" && within(2, !own) && within(3, own));
}

/**
 * A game's autoplay from these places. Where it has none, the page sends the safe cards if that can
 * never cost a win, and otherwise only ends a game that is as good as won.
 * @param {Game} game @param {string} build @param {string[]} places @param {boolean} isSafeHarmless
 */
export function sendingHome({ autoplay: own = "none" }, build, places, isSafeHarmless) {
  /** @param {Outcome} outcome @param {string} rule @returns {Outcome} */
  function send(outcome, rule) {
    for (const from of places) {
      const card = topCard(outcome.table, from);
      if (!card || !goesUnasked(build, rule, outcome.table, card)) continue;
      const move = { from, to: HOME, count: 1 };
      return send({ ...shifted(outcome, move), sent: [...outcome.sent, card] }, rule);
    }
    return outcome;
  }
  return {
    autoplay: (/** @type {Outcome} */ outcome) => send(outcome, own),
    tidy(/** @type {Outcome} */ outcome) {
      if (own !== "none") return outcome;
      const ended = send(outcome, isSafeHarmless ? "opposite-colour" : "eager");
      return isSafeHarmless || cardsNotHome(ended.table) === 0 ? ended : outcome;
    },
  };
}

/** @param {Game} game @param {string} build @param {boolean} isSafeHarmless */
function autoplaySentence({ autoplay = "none" }, build, isSafeHarmless) {
  if (autoplay === "none")
    return isSafeHarmless
      ? "The game sends nothing home by itself, but this page sends the cards that nothing needs."
      : "The game sends nothing home by itself, but this page finishes a game that is as good as won.";
  if (autoplay === "eager" || build === "same-suit")
    return "Every card goes home by itself as soon as it can.";
  const wider =
    autoplay === "wide" && build === "alternate-colours"
      ? ", or once it is within two ranks of the other colour’s foundations and three of its own"
      : "";
  return `Aces and twos go home by themselves, and so does a card once all that could lie on it is home${wider}.`;
}

/** @param {Game} game @param {string} build @param {boolean} isSafeHarmless */
export const homeSentences = (game, build, isSafeHarmless) => [
  "Build each foundation up in suit, from ace to king;",
  game.take_back ? "its top card may come back down." : "no card comes back down.",
  autoplaySentence(game, build, isSafeHarmless),
];

/** @param {Game} game @returns {[string[], string]} */
export const homeKey = (game) => [
  ["H"],
  `Home${game.take_back ? ", or pick up each foundation’s card in turn" : ""}`,
];
