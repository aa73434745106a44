// What `module.rs` writes above the ports, and what they share.
type Board = unknown;
declare const FIRST_SEED: bigint;
declare const LAST_SEED: bigint;
declare const DECK: string;
declare const FIRST_DECK: string;
declare const AT_HOME: string;
declare const LAYOUT: string;
declare const BOARDS: Map<string, string>;
declare const days: Record<string, { seed: number | string }>;
declare const ranges: [number | string, number | string][];
declare const ids: (number | string)[];
declare const blocked: (number | string)[];
declare function SHUFFLER(seed: bigint): { fresh: string; below: (n: number) => number };
declare function wholeSeed(seed: number | string | bigint): bigint;
