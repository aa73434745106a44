// Fails unless the game plays by the rules that its calendar was proved under.

import { checkRules } from "dealvet/check";

import { rules, seeds } from "./daily.mjs";
import { deal, isWon, moves, play } from "./game.mjs";

const checked = await checkRules({ game: rules, seeds, deal, play, isWon, moves });
console.log(`The game and dealvet agree on all ${checked.moves} moves of ${checked.wins} wins`);
