/**
 * The seed of a date such as "2027-01-31". A Date gives its day in UTC, so that all players change
 * deals together. To change at each player's own midnight, pass their date as text.
 */
export function seedFor(/** @type {string | Date} */ date) {
  const key = typeof date === "string" ? date : date.toISOString().slice(0, 10);
  const seed = days[key]?.seed;
  if (seed === undefined) throw new RangeError(`the calendar has no deal for ${key}`);
  return seed;
}
