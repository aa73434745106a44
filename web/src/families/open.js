// FreeCell and the other games whose cards are all face up, with cells to park them in.
import {
  BUILDING,
  BUILD_WORDS,
  COLUMN_KEYS,
  FOUNDATION_SPOTS,
  cardsNotHome,
  columnFault,
  columnSpots,
  homeFault,
  homeKey,
  homeSentences,
  runFault,
  sendingHome,
  takeBackFault,
} from "../building.js";
import {
  CELL_NAMES,
  COLUMN_NAMES,
  HOME,
  isColumn,
  isFoundation,
  outcomeOf,
  shifted,
  topCard,
} from "../table.js";
import { counted } from "../words.js";

/** @import { Game, Rules } from "../rules.js" */
/** @import { Table } from "../table.js" */

/** What an empty column shows, and what the rules say may start one. @type {Record<string, string[]>} */
const STARTERS = {
  "any-card": ["", "Any card"],
  "kings-only": ["K", "Only a king"],
  none: ["×", "No card"],
};

/** @param {Game} game @returns {Rules} */
export function rulesOf(game) {
  const { build, empty_column: starter, runs } = game;
  const columns = columnSpots(game.columns, STARTERS[starter][0]);
  const cells = CELL_NAMES.slice(0, game.cells).map((place) => ({ place, mark: place }));
  const places = [...columns, ...cells].map(({ place }) => place);
  const doubles = runs === "doubling" || starter === "any-card";
  // With take-back, any card may be wanted again.
  const isSafeHarmless = !game.take_back;

  /** The longest run that can move. @param {Table} table @param {string} to */
  function room(table, to) {
    if (runs === "free") return Infinity;
    const freeCells = table.cells.filter((card) => !card).length;
    const spare = table.columns.filter((cards, i) => !cards.length && COLUMN_NAMES[i] !== to);
    return (1 + freeCells) * (doubles ? 2 ** spare.length : 1);
  }

  return {
    ...BUILDING,
    ...sendingHome(game, build, places, isSafeHarmless),
    game,
    piles: ["columns", "cells", "foundations"],
    layout: {
      bands: [
        { kind: "line", spots: [...cells, ...FOUNDATION_SPOTS] },
        { kind: "columns", spots: columns },
      ],
      across: Math.max(game.columns, game.cells + 4, 8),
      acrossOnPhones: Math.max(game.columns, 8),
      down: 5.2,
    },
    liftFault: (table, from, count) =>
      (isFoundation(from) ? takeBackFault(game) : null) ?? runFault(build, table, from, count),
    dropFault(table, move) {
      const { to, count } = move;
      if (to === HOME) return homeFault(table, move);
      if (!places.includes(to)) return "No card can go there.";
      if (!isColumn(to) && count > 1) return "A cell holds only one card.";
      if (!isColumn(to)) return topCard(table, to) ? "That cell is taken." : null;
      const most = room(table, to);
      const tooLong = `There is no room to move ${count} cards: only ${most} can go at once.`;
      return columnFault(build, starter, table, move) ?? (count > most ? tooLong : null);
    },
    turnFault: () => "This game has no stock.",
    after: (table, move) => shifted(outcomeOf(table), move),
    workLeft: cardsNotHome,
    sentences: [
      `${game.columns} columns build down ${BUILD_WORDS[build]}, with ${counted(game.cells, "free cell")}.`,
      `${STARTERS[starter][1]} may start an empty column.`,
      runs === "free"
        ? "A run of any length moves as one."
        : `The longest run that moves as one is 1 + the free cells${doubles ? ", doubled for each other empty column" : ""}.`,
      ...homeSentences(game, build, isSafeHarmless),
    ],
    keys: [COLUMN_KEYS, [cells.map(({ place }) => place.toUpperCase()), "A cell"], homeKey(game)],
    describeTiers: ({ most_cells: { easy, medium } }) =>
      `A deal’s tier goes by the fewest free cells that win it. An easy deal can be won with ${counted(easy, "cell")}, a medium one with ${medium}, and a hard one needs more.`,
  };
}
