function freshDeck() {
  return [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
}

/** Deals a seed. Each column has its buried card first. Pass a seed above 2^53 as a string. */
export function deal(/** @type {number | string | bigint} */ seed) {
  const isExact = typeof seed === "number" ? Number.isSafeInteger(seed) : /^\d+$/.test(`${seed}`);
  if (!isExact || BigInt(seed) < FIRST_SEED || BigInt(seed) > LAST_SEED) {
    throw new RangeError(`a seed is a whole number from ${FIRST_SEED} to ${LAST_SEED}: ${seed}`);
  }
  const { deck, below } = SHUFFLER(BigInt(seed));
  for (let i = 51; i > 0; i--) {
    const j = below(i + 1);
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  // PLACES has the column of each card off the deck, or -1 for a cell.
  deck.reverse();
  const dealtTo = (/** @type {number} */ place) => deck.filter((_, i) => PLACES[i] === place);
  return { columns: Array.from({ length: COLUMNS }, (_, i) => dealtTo(i)), cells: dealtTo(-1) };
}
