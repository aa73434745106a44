// For the families that turn a stock onto a waste.
import { outcomeOf } from "./table.js";

/** @import { Fault } from "./rules.js" */
/** @import { Outcome, Table } from "./table.js" */

/** @param {number} draw @param {number} passes which may be `Infinity` */
export function turning(draw, passes) {
  const isLimited = passes < Infinity;
  const times = passes === 1 ? "for one pass" : `for ${passes} passes`;
  return {
    often: isLimited ? times : "as often as you like",

    /** @param {Table} table */
    standing: ({ pass }) => (isLimited ? `Pass ${pass} of ${passes}` : ""),

    /** @param {Table} table @returns {Fault} */
    turnFault({ stock, waste, pass }) {
      if (stock.length + waste.length === 0) return "There is no card left to turn.";
      return stock.length || pass < passes ? null : "That was the last pass through the stock.";
    },

    /** @param {Table} table @returns {Outcome} */
    turned(table) {
      const { stock, waste, pass } = table;
      if (stock.length === 0)
        return outcomeOf({ ...table, stock: waste, waste: [], pass: isLimited ? pass + 1 : pass });
      const drawn = stock.slice(0, draw);
      const after = { ...table, stock: stock.slice(draw), waste: [...waste, ...drawn] };
      return { table: after, shown: drawn.slice(-1), sent: [] };
    },
  };
}
