// What `module.rs` writes above the ports.
declare const FIRST_SEED: bigint;
declare const LAST_SEED: bigint;
declare const COLUMNS: number;
declare const PLACES: number[];
declare const BOARDS: Map<string, string>;
declare function SHUFFLER(seed: bigint): { deck: string[]; below: (n: number) => number };
declare function freshDeck(): string[];
