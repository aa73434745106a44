// Plays the calendar's first week, and does only what the hints say.

import { load } from "dealvet";

import { days, rules, seedFor } from "./daily.mjs";
import { deal, isWon, play } from "./game.mjs";

const engine = await load();

for (const date of Object.keys(days).slice(0, 7)) {
  const table = deal(seedFor(date));
  let count = 0;
  for (; !isWon(table); count++) {
    const { verdict, move } = engine.hint({ game: rules, board: table });
    if (!move) throw new Error(`${date} has no hint: it is ${verdict}`);
    play(table, move);
  }
  console.log(`${date}: won in ${count} moves`);
}
