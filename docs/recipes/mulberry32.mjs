// A game's own shuffle, as boards for dealvet:
//   node mulberry32.mjs | dealvet vet --boards - --prove

/** @param {number} seed @returns {() => number} a source of numbers from 0 up to 1 */
function mulberry32(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

for (let day = 1; day <= 365; day++) {
  const random = mulberry32(day);
  const deck = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
  for (let i = 51; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  const columns = Array.from({ length: 8 }, (_, column) => deck.filter((_, i) => i % 8 === column));
  console.log(JSON.stringify({ id: `daily-${day}`, columns }));
}
