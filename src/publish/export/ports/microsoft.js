/** Microsoft's generator, as FreeCell Pro extends it past 2^31. */
function microsoft(/** @type {bigint} */ seed) {
  let state = Number(BigInt.asUintN(32, seed));
  const below = (/** @type {number} */ n) => {
    state = (Math.imul(state, 214013) + 2531011) >>> 0;
    const high = state >>> 16;
    if (seed < 1n << 31n) return (high & 0x7fff) % n;
    return (seed < 1n << 32n ? high | 0x8000 : high + 1) % n;
  };
  return { fresh: DECK, below };
}
