const BLOCKED = new Set(blocked.map((seed) => BigInt(seed)));

/** Whether a seed was proved winnable. None outside the ranges was. */
export function isWinnable(/** @type {number | string | bigint} */ seed) {
  const whole = wholeSeed(seed);
  const isVetted = ranges.some(([first, last]) => BigInt(first) <= whole && whole <= BigInt(last));
  return isVetted && !BLOCKED.has(whole);
}
