/** PCG32 on stream 54, with its reference bounded draw. */
function pcg(/** @type {bigint} */ seed) {
  const step = (/** @type {bigint} */ from) =>
    BigInt.asUintN(64, from * 6364136223846793005n + 109n);
  let state = step(seed + 109n);
  const below = (/** @type {number} */ n) => {
    for (;;) {
      const bits = Number(BigInt.asUintN(32, ((state >> 18n) ^ state) >> 27n));
      const turn = Number(state >> 59n);
      const output = ((bits >>> turn) | (bits << (-turn & 31))) >>> 0;
      state = step(state);
      if (output >= 2 ** 32 % n) return output % n;
    }
  };
  return { fresh: DECK, below };
}
