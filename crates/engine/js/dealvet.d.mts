/** Rank then suit, as in `"TD"`. */
export type Card = string;

/** Replies give a seed above `Number.MAX_SAFE_INTEGER` as a string. */
export type Seed = number | string;

export type Verdict = "winnable" | "unwinnable" | "unproved";

export type Tier = "easy" | "medium" | "hard";

/** A board has those of these that its game has. */
interface Piles {
  /** `null` is a free cell, and those at the end may be left out. */
  cells?: (Card | null)[];
  /** The top card of each foundation that has any, or the ranks of clubs, diamonds, hearts and spades. */
  foundations?: (Card | null)[] | number[];
  /** The next card first. */
  stock?: Card[];
  /** The top card last. */
  waste?: Card[];
  /** How many cards of each column lie face down. Only a fresh deal may leave it out. */
  hidden?: number[];
  /** Which time through the stock this is, from 1. */
  pass?: number;
}

/** A board of Klondike, Spider, Golf, or FreeCell and its relatives. */
export interface Board extends Piles {
  /** Each has its buried card first. */
  columns: Card[][];
}

/** A board of Pyramid or TriPeaks. */
export interface RowBoard extends Piles {
  /** From the top, with `null` where a card has gone. */
  rows: (Card | null)[][];
}

export type AnyBoard = Board | RowBoard;

export interface Move {
  /** The card, the highest of a run, or the one that a turn shows or hides. */
  card: Card;
  /** A column or row (`1`–`9`, then `0`), a cell (`a`–`g`, then `i`), home (`h`), the stock (`s`) or the waste (`w`). */
  from: string;
  /** The same, or the whole table (`t`) when Spider deals. */
  to: string;
  /** How many cards move. */
  count: number;
  /** In Pyramid, the other card of a pair. */
  with?: Card;
}

export interface Options {
  /** A built-in game's name, or what `dealvet game` prints. The default is `"freecell"`. */
  game?: string | object;
  /** The positions that one search may take. The default suits a phone. */
  budget?: number;
}

export interface BySeed extends Options {
  seed: Seed | bigint;
  /** A built-in one, or a game file's `dealer`. The default is the game's own, or else `"pcg"`. */
  dealer?: "pcg" | "microsoft" | "pysolfc" | "pysolfc-ms" | object;
}

export interface ByBoard extends Options {
  board: AnyBoard;
}

export interface Solved {
  seed: Seed | null;
  verdict: Verdict;
  positions: number;
  prove_positions?: number;
  /** How many moves the win takes, with each run as one. */
  length?: number;
  /** A win, in standard notation. */
  moves?: string;
}

export interface Hint {
  verdict: Verdict;
  /** Only if it is winnable, and `null` once it is won. */
  move?: Move | null;
  /** The moves that follow, to the win. There is no need to ask again while the player makes them. */
  line?: Move[];
  /** If `move` turns the stock, how many turns come in a row. */
  turns?: number;
  /** The move that those turns lead to. */
  then?: Move;
}

/** A hint that gives no hidden card away. */
export interface FairHint {
  /** `null` if nothing is worth doing. A turn of the stock has no `card`, which would show one. */
  move: (Omit<Move, "card"> & Partial<Move>) | null;
}

type Position = BySeed | ByBoard;

/** Each method but `call` throws an `Error` that names the cause of a bad request. */
export interface Engine {
  /** The cards of a seed, or a board in dealvet's own spelling. For rows, use `deal<RowBoard>`. */
  deal<Dealt extends AnyBoard = Board>(
    request: Position,
  ): Dealt & { seed: Seed; cells?: Card[]; foundations?: Card[] };
  solve(request: Position): Solved;
  /** The next move of a win. */
  hint(request: Position & { peek?: true }): Hint;
  /** A move that is chosen from what the player can see. */
  hint(request: Position & { peek: false }): FairHint;
  hint(request: Position & { peek: boolean }): Hint | FairHint;
  /** Whether no line of play can turn up a card, or get another one home. */
  stuck(request: Position): { stuck: boolean };
  /** The first seed that it wins, from the given one on. It may be of one tier. */
  next(request: BySeed & { tier?: Tier }): { seed: Seed };
  /** Every legal move. */
  moves(request: Position): { moves: Move[] };
  /** The board after a move, and the game's own. The move may be text, as `"7H+6C"`. An illegal move throws. */
  play(request: Options & { board: RowBoard; move: Partial<Move> | string }): { board: RowBoard };
  play(request: Position & { move: Partial<Move> | string }): { board: Board };
  /** The one call behind the others: a request with its `op`, and a reply or `{ error }`. */
  call(request: object): any;
}

/** Where the `.wasm` is, or its contents. In Node, a string is a file's path. */
export type Source = string | URL | Response | BufferSource | WebAssembly.Module;

/** Loads the engine, by default the one that came with this module. */
export function load(source?: Source): Promise<Engine>;
