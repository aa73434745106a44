// Keeps games in the browser's storage, an item for each. No game is ever dropped to make room.
import { BARE_TABLE, RANKS, SUITS, tableKey } from "./table.js";

/** @import { Game } from "./rules.js" */
/** @import { Table } from "./table.js" */
/**
 * @typedef {object} SavedGame
 * @property {string[]} done Moves in notation, and restarts.
 * @property {string[][]} undone What each Redo would do, the next one last.
 * @property {boolean} [hasWon] Whether it was ever won.
 * @property {string} [lost] The key of a table that the engine has refuted.
 */

export const RESTART = "restart";

/** What a game says beside its rules of play. */
const NOT_RULES = ["format", "version", "family", "name", "deal", "dealer"];

/** Pages share a site's storage, and the same seed is other cards on another page. @param {Game} game @param {Table} dealt */
export function storageKey(game, dealt) {
  const stated = Object.entries(game).filter(([name]) => !NOT_RULES.includes(name));
  return `dealvet ${stated.sort().join(" ")} ${tableKey(dealt)}`;
}

/** @param {string} key @returns {any} null if there is none, or the browser refuses */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @returns {SavedGame | null} */
export const loadGame = stored;

/** Whether the browser took it. @param {string} key @param {SavedGame} game */
export function saveGame(key, game) {
  try {
    localStorage.setItem(key, JSON.stringify(game));
    return true;
  } catch {
    return false;
  }
}

/** A table as the first pages stored it. @param {any} old @returns {Table} */
function fromListedTable({ columns, cells, home, talon }) {
  const foundations = SUITS.flatMap((suit) => (home[suit] ? RANKS[home[suit] - 1] + suit : []));
  return { ...BARE_TABLE, columns, cells, foundations, ...talon };
}

/** @type {Map<string, SavedGame> | undefined} */
let listedGames;

/**
 * Pages of earlier releases keep all their games in one list, which they may still be using, so it
 * is only read.
 * @param {string} key
 */
export function loadListedGame(key) {
  if (!listedGames) {
    listedGames = new Map();
    const lostTables = new Map(stored("dealvet-lost"));
    for (const [oldKey, entries] of stored("dealvet-games") ?? []) {
      const [[game, dealt], lost] = [JSON.parse(oldKey), lostTables.get(oldKey)];
      listedGames.set(storageKey(game, fromListedTable(dealt)), {
        // An entry with a deal that was `left` only marks where a new game began.
        done: entries.flatMap((/** @type {string | { left: string | null }} */ entry) =>
          typeof entry === "string" ? entry : entry.left === null ? RESTART : [],
        ),
        undone: [],
        lost: lost && tableKey(fromListedTable(JSON.parse(lost))),
      });
    }
  }
  return listedGames.get(key);
}
