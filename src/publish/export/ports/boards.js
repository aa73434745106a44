/** The board with this id. Each column has its buried card first. */
export function deal(/** @type {number | string} */ id) {
  const json = BOARDS.get(`${id}`);
  if (json === undefined) throw new RangeError(`no winnable board has the id ${id}`);
  /** @type {Board} */ const board = JSON.parse(json);
  return board;
}
