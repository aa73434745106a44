import type { AnyBoard, Move, Options, Seed } from "dealvet";

/** Your game. A table is its piles, as a dealer gives them, and each function may be `async`. */
export interface OwnGame<Table extends AnyBoard, OwnSeed extends Seed = Seed> {
  /** The rules that your list was made under, such as an exported module's `rules`. */
  game: NonNullable<Options["game"]>;
  /** Starts a game, and returns its table. */
  deal(seed: OwnSeed): Table | Promise<Table>;
  /** Makes a move as a player would, and returns the table. It throws if your game refuses. */
  play(table: Table, move: Move): Table | Promise<Table>;
  /** With this, the check also fails if your game ends sooner or later than dealvet's. */
  isWon?(table: Table): boolean | Promise<boolean>;
  /** Your legal moves. With this, the check also fails if your game allows more than dealvet's. */
  moves?(table: Table): Partial<Move>[] | Promise<Partial<Move>[]>;
  /** The seeds to try. The default is 1 to 1000. */
  seeds?: Iterable<OwnSeed>;
  /** How many wins to replay. The default is 10. */
  wins?: number;
}

/** What was replayed. */
export interface Checked {
  wins: number;
  moves: number;
}

/**
 * Replays wins in your own game, and steers them through every kind of move that the rules allow.
 * It throws an `Error` that names the first move at which your table differs from dealvet's.
 */
export function checkRules<Table extends AnyBoard, OwnSeed extends Seed = Seed>(
  own: OwnGame<Table, OwnSeed>,
): Promise<Checked>;
