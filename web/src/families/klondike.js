// Klondike.
import {
  BUILDING,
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
import { turning } from "../stock.js";
import { HOME, STOCK, WASTE, isColumn, isFoundation, outcomeOf, shifted } from "../table.js";
import { counted } from "../words.js";

/** @import { Game, Rules } from "../rules.js" */
/** @import { Outcome } from "../table.js" */

const BUILD = "alternate-colours";

/** @param {Game} game @returns {Rules} */
export function rulesOf(game) {
  const columns = columnSpots(7, "K");
  const sources = [...columns.map(({ place }) => place), WASTE];
  const { often, standing, turnFault, turned } = turning(game.draw, game.passes ?? Infinity);
  // A card that leaves the waste changes which others turn up.
  const isSafeHarmless = false;
  const { autoplay: sendHome, tidy } = sendingHome(game, BUILD, sources, isSafeHarmless);

  /** @param {Outcome} before @returns {Outcome} */
  function autoplay(before) {
    const outcome = sendHome(before);
    const { stock, waste } = outcome.table;
    if (!game.auto_turn || waste.length > 0 || stock.length === 0) return outcome;
    const { table, shown } = turned(outcome.table);
    return autoplay({ ...outcome, table, shown: [...outcome.shown, ...shown] });
  }

  return {
    ...BUILDING,
    autoplay,
    tidy,
    game,
    piles: ["columns", "hidden", "foundations", "stock", "waste", "pass"],
    layout: {
      bands: [
        {
          kind: "line",
          spots: [{ place: STOCK }, { place: WASTE, fan: game.draw }, ...FOUNDATION_SPOTS],
        },
        { kind: "columns", spots: columns },
      ],
      across: 7,
      down: 5.2,
    },
    liftFault(table, from, count) {
      if (from === WASTE && count > 1) return "Only the waste’s top card plays.";
      return (
        (isFoundation(from) ? takeBackFault(game) : null) ?? runFault(BUILD, table, from, count)
      );
    },
    dropFault(table, move) {
      if (move.to === HOME) return homeFault(table, move);
      if (isColumn(move.to)) return columnFault(BUILD, "kings-only", table, move);
      return "Cards reach the stock and the waste only by turning.";
    },
    turnFault,
    after: (table, move) => (move.from === STOCK ? turned(table) : shifted(outcomeOf(table), move)),
    workLeft: (table) => table.hidden.reduce((sum, cards) => sum + cards, cardsNotHome(table)),
    standing,
    sentences: [
      "7 columns build down in alternate colours. Only a king may start an empty column.",
      "Any face-up run moves as one.",
      `Turn the stock ${counted(game.draw, "card")} at a time, ${often}; the waste’s top card plays.`,
      ...(game.auto_turn ? ["The stock turns by itself whenever the waste is empty."] : []),
      ...homeSentences(game, BUILD, isSafeHarmless),
    ],
    keys: [
      [["1–7"], COLUMN_KEYS[1]],
      [["S", "W"], "Turn the stock, and pick up the waste’s card"],
      homeKey(game),
    ],
    describeTiers: ({ least_blind_percent: { medium } }) =>
      `A deal’s tier goes by how a simple program fares when it cannot see the face-down cards. It wins an easy deal. It loses a medium one, but wins at least ${medium}% of its tries with small random changes. A hard deal can be won too, but the program wins fewer of those tries, or none.`,
  };
}
