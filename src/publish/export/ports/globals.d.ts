// What `module.rs` writes above the ports, and what they share.
type OtherPiles = unknown;
declare const FIRST_SEED: bigint;
declare const LAST_SEED: bigint;
declare const COLUMNS: number;
declare const DEALT_CELLS: number;
declare const PILES: number[];
declare const LAST_ON_TOP: boolean;
declare const HOME: string[];
declare const BOARDS: Map<string, string>;
declare const days: Record<string, { seed: number | string }>;
declare const ranges: [number | string, number | string][];
declare const ids: (number | string)[];
declare const blocked: (number | string)[];
declare function SHUFFLER(seed: bigint): { deck: string[]; below: (n: number) => number };
declare function freshDeck(): string[];
declare function shuffled(seed: number | string | bigint): string[];
declare function wholeSeed(seed: number | string | bigint): bigint;
