/** The cards of a seed, in the order that they are dealt. */
function shuffled(/** @type {number | string | bigint} */ seed) {
  const { fresh, below } = SHUFFLER(wholeSeed(seed));
  const deck = fresh.split(" ");
  for (let i = deck.length - 1; i > 0; i--) {
    const j = below(i + 1);
    [deck[i], deck[j]] = [deck[j] ?? "", deck[i] ?? ""];
  }
  return deck.reverse().filter((card) => !AT_HOME.includes(card));
}

/**
 * Deals a seed. Each column has its buried card first, and any stock its next card first. Pass a
 * seed above 2^53 as a string.
 */
export function deal(/** @type {number | string | bigint} */ seed) {
  const dealt = shuffled(seed);
  // Each number in LAYOUT says which of the dealt cards lies there.
  /** @type {Board} */ const board = JSON.parse(LAYOUT, (_, value) =>
    typeof value === "number" ? dealt[value] : value,
  );
  return board;
}
