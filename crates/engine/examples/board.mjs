// What a game has of its own: a way to make a move. This one has no autoplay.

const COLUMNS = "1234567890";
const CELLS = "abcdefgi";
const RANKS = "A23456789TJQK";

/**
 * The board after a hint's move.
 * @param {import("../js/dealvet.mjs").Board} board
 * @param {import("../js/dealvet.mjs").Move} move
 */
export function play(board, { card, from, to, count }) {
  const columns = board.columns.map((column) => [...column]);
  const cells = Array.from(CELLS, (_, cell) => board.cells?.[cell] ?? null);
  let foundations = board.foundations ?? [];
  const [rank, suit] = card;
  const otherSuits = foundations.filter((top) => top?.[1] !== suit);

  let cards = [card];
  if (COLUMNS.includes(from)) cards = columns[COLUMNS.indexOf(from)].splice(-count);
  else if (CELLS.includes(from)) cells[CELLS.indexOf(from)] = null;
  else foundations = [...otherSuits, rank === "A" ? null : RANKS[RANKS.indexOf(rank) - 1] + suit];

  if (COLUMNS.includes(to)) columns[COLUMNS.indexOf(to)].push(...cards);
  else if (CELLS.includes(to)) cells[CELLS.indexOf(to)] = card;
  else foundations = [...otherSuits, card];
  return { columns, cells, foundations };
}
