const VETTED = new Set(ids.map(String));
const BLOCKED_IDS = new Set(blocked.map(String));

/** Whether a seed was proved winnable. None that is not among the ids was. */
export function isWinnable(/** @type {number | string | bigint} */ seed) {
  return VETTED.has(String(seed)) && !BLOCKED_IDS.has(String(seed));
}
