/** The Mersenne Twister as Python seeds it. A deal draws too little to need a second twist. */
function twister(/** @type {bigint} */ seed) {
  /** @type {number[]} */ const key = [];
  for (let rest = seed; rest > 0n; rest >>= 32n) key.push(Number(BigInt.asUintN(32, rest)));
  const state = new Uint32Array(624);
  const word = (/** @type {number} */ i) => state[i] ?? 0;
  const mixed = (/** @type {number} */ i, /** @type {number} */ by) =>
    Math.imul(word(i - 1) ^ (word(i - 1) >>> 30), by);
  state[0] = 19650218;
  for (let i = 1; i < 624; i++) state[i] = mixed(i, 1812433253) + i;
  for (let round = 0; round < 624 + 623; round++) {
    const [i, k] = [(round % 623) + 1, round % key.length];
    if (round < 624) state[i] = (word(i) ^ mixed(i, 1664525)) + (key[k] ?? 0) + k;
    else state[i] = (word(i) ^ mixed(i, 1566083941)) - i;
    if (i === 623) state[0] = word(623);
  }
  state[0] = 0x80000000;
  let drawn = 0;
  return () => {
    const joined = (word(drawn) & 0x80000000) | (word(drawn + 1) & 0x7fffffff);
    let bits = word(397 + drawn++) ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    bits ^= bits >>> 11;
    bits ^= (bits << 7) & 0x9d2c5680;
    bits ^= (bits << 15) & 0xefc60000;
    return bits ^ (bits >>> 18);
  };
}

/** Python's generator, but for Microsoft's first deals. */
function pysolfc(/** @type {bigint} */ seed) {
  if (seed < 32000n) return { ...microsoft(seed), fresh: FIRST_DECK };
  const next = twister(seed);
  const random = () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
  return { fresh: DECK, below: (/** @type {number} */ n) => Math.floor(random() * n) };
}
