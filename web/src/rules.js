// What a family must say of its games, and what follows from that for all of them. Each file in
// `families/` exports a `rulesOf(game)`, and a page holds just one of those files.
import {
  BARE_TABLE,
  CELL_NAMES,
  STOCK,
  TURN,
  cardsAt,
  hiddenAt,
  outcomeOf,
  targetAt,
} from "./table.js";

/** @import { Move, Outcome, Table } from "./table.js" */
/**
 * @typedef {Record<string, any>} Game As a manifest has it, where a rule at its default is left out.
 * @typedef {Move & { card: string, with?: string }} EngineMove
 * @typedef {string | null} Fault Why something is not allowed, in a sentence for the player.
 */
/**
 * @typedef {object} Spot Where a place is drawn.
 * @property {string} place
 * @property {string} [mark] What it shows when it is empty.
 * @property {number} [fan] How many of its top cards are drawn, unless all are.
 * @property {number} [x] In cards from the left. In a line, -1 is the last.
 * @property {number} [y] In cards from the top, where cards overlap.
 */
/**
 * @typedef {object} Layout
 * @property {{ kind: "line" | "columns" | "overlapping", spots: Spot[] }[]} bands From the top.
 * @property {number} across The table's width, in cards.
 * @property {number} [acrossOnPhones] Less, if a line may wrap to keep its cards wide enough.
 * @property {number} down Its height, in cards.
 * @property {number} [strips] How many covered cards a column shows before it closes up.
 */
/**
 * @typedef {object} Rules
 * @property {Game} game
 * @property {(keyof Table)[]} piles Those that its boards have.
 * @property {Layout} layout
 * @property {(table: Table, from: string, count: number) => Fault} liftFault Of cards that are face up.
 * @property {(table: Table, move: Move) => Fault} dropFault Of cards that can be lifted.
 * @property {(table: Table) => Fault} turnFault
 * @property {(table: Table, move: Move) => Outcome} after A legal move, without autoplay.
 * @property {(outcome: Outcome) => Outcome} [autoplay] The game's own moves.
 * @property {(outcome: Outcome) => Outcome} [tidy] Moves that cannot cost a win, which the page makes.
 * @property {(table: Table) => number} workLeft It falls with any real progress, to 0 for a win.
 * @property {(table: Table, word: string) => Move} readMove From notation, but for a turn.
 * @property {(table: Table, move: Move) => string} writeMove
 * @property {(move: EngineMove) => string} wordOf The same, for one of the engine's moves.
 * @property {(table: Table, place: string) => string | null} [onlyTarget] Where one tap sends a card.
 * @property {(table: Table, key: string) => string[]} [placesFor] If a key is not a place's name.
 * @property {(table: Table, place: string) => boolean} [isFaceDown] Beyond the stock and `hidden`.
 * @property {(table: Table) => string} [standing] A few words to keep in view, such as the pass.
 * @property {boolean} [removesCards] Whether a move takes cards away, and puts them nowhere.
 * @property {string} welcome How to make a move.
 * @property {string[]} sentences The rules.
 * @property {[string[], string][]} keys Its own keys, and what they do.
 * @property {(grading: any) => string} describeTiers
 */

/** @param {Rules} rules */
export const placesOf = ({ layout }) =>
  layout.bands.flatMap(({ spots }) => spots.map(({ place }) => place));

/** Fills in what a board leaves out. @param {Rules} rules @param {Partial<Table>} board @returns {Table} */
export function tableOf(rules, board) {
  const given = rules.piles.filter((name) => name in board).map((name) => [name, board[name]]);
  const { columns = [], cells = [] } = board;
  const allButOne = columns.map((cards) => Math.max(0, cards.length - 1));
  return {
    ...BARE_TABLE,
    hidden: rules.piles.includes("hidden") ? allButOne : [],
    ...Object.fromEntries(given),
    // With no limit, the pass makes no difference to play.
    pass: (rules.game.passes && board.pass) || 1,
    cells: placesOf(rules)
      .filter((place) => CELL_NAMES.includes(place))
      .map((_, i) => cells[i] ?? null),
  };
}

/** @param {Rules} rules @param {Table} table */
export const boardOf = (rules, table) =>
  Object.fromEntries(rules.piles.map((name) => [name, table[name]]));

/** @param {Rules} rules @param {Table} table */
export const isWon = (rules, table) => rules.workLeft(table) === 0;

/** @param {Rules} rules @param {Table} table @param {string} place */
export const faceDownAt = (rules, table, place) =>
  rules.isFaceDown?.(table, place) ? cardsAt(table, place).length : hiddenAt(table, place);

/** Why `count` cards cannot be picked up. @param {Rules} rules @param {Table} table @param {string} from @param {number} count */
export function liftFault(rules, table, from, count) {
  const { length } = cardsAt(table, from);
  if (!(count >= 1 && count <= length)) return "There is no card to pick up there.";
  if (count > length - faceDownAt(rules, table, from)) return "That card is face down.";
  return rules.liftFault(table, from, count);
}

/** The most cards that can be picked up at a place. @param {Rules} rules @param {Table} table @param {string} place */
export function runLength(rules, table, place) {
  let count = 0;
  while (!liftFault(rules, table, place, count + 1)) count++;
  return count;
}

/** @param {Rules} rules @param {Table} table @param {Move} move @returns {Fault} */
export function moveFault(rules, table, move) {
  if (move.from === STOCK) return rules.turnFault(table);
  if (move.from === move.to) return "That card is there already.";
  return liftFault(rules, table, move.from, move.count) ?? rules.dropFault(table, move);
}

/** @param {Rules} rules @param {Table} table @returns {Generator<Move>} */
export function* legalMoves(rules, table) {
  const places = placesOf(rules);
  const targets = new Set(places.map(targetAt));
  for (const from of places)
    for (let count = runLength(rules, table, from); count > 0; count--)
      for (const to of targets)
        if (from !== to && !rules.dropFault(table, { from, to, count })) yield { from, to, count };
  if (!rules.turnFault(table)) yield TURN;
}

/** @param {Rules} rules @param {Outcome} outcome */
const settled = (rules, outcome) => rules.autoplay?.(outcome) ?? outcome;

/** A deal, once the game has made its own moves. @param {Rules} rules @param {Table} dealt */
export const afterDeal = (rules, dealt) => settled(rules, outcomeOf(dealt));

/** Makes a legal move, and then the game's own. @param {Rules} rules @param {Table} table @param {Move} move */
export const afterMove = (rules, table, move) => settled(rules, rules.after(table, move));

/** @param {Rules} rules @param {Outcome} outcome */
export const tidied = (rules, outcome) => rules.tidy?.(outcome) ?? outcome;

/** @param {Rules} rules @param {Table} table @param {string} word */
export const readMove = (rules, table, word) =>
  word === STOCK ? TURN : rules.readMove(table, word);

/** @param {Rules} rules @param {Table} table @param {Move} move */
export const writeMove = (rules, table, move) =>
  move.from === STOCK ? STOCK : rules.writeMove(table, move);
