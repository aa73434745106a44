// The solver, in workers so that the table never waits for it.
import { boardOf } from "./rules.js";
import { HOME, STOCK } from "./table.js";
import { serveEngine } from "./worker.js";

/** @import { EngineMove, Rules } from "./rules.js" */
/** @import { Table } from "./table.js" */

/** A worker, which starts with its first request. */
class Searcher {
  /** @param {string} wasm in base64 */
  constructor(wasm) {
    this.wasm = wasm;
    /** @type {{ worker: Worker, failed: Promise<unknown>, waiting: number } | undefined} */
    this.started = undefined;
  }

  start() {
    const script = new Blob([`(${serveEngine})()`], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(script));
    worker.postMessage(this.wasm);
    const failed = new Promise((fail) => (worker.onerror = () => fail({ isBlocked: true })));
    return { worker, failed, waiting: 0 };
  }

  /** Ends any search that is under way. Its request is never answered. */
  interrupt() {
    if (!this.started?.waiting) return;
    this.started.worker.terminate();
    this.started = undefined;
  }

  /** @param {object} request */
  async call(request) {
    const reply = await this.exchange(request).catch(() => ({ isBlocked: true }));
    if (reply.isBlocked) throw new Error("this browser blocks WebAssembly, or its workers");
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  /** @param {object} request */
  async exchange(request) {
    const started = (this.started ??= this.start());
    const { port1, port2 } = new MessageChannel();
    const answered = new Promise((answer) => (port1.onmessage = ({ data }) => answer(data)));
    started.worker.postMessage(request, [port2]);
    started.waiting++;
    const reply = await Promise.race([answered, started.failed]);
    started.waiting--;
    port1.close();
    return reply;
  }
}

export class Engine {
  /** @param {string} wasm in base64 @param {Rules} rules @param {string | object | null} dealer */
  constructor(wasm, rules, dealer) {
    this.rules = rules;
    this.dealer = dealer;
    // A deal must neither wait for a search, nor be dropped with one.
    this.dealing = new Searcher(wasm);
    this.advising = new Searcher(wasm);
  }

  /** @param {string} seed @returns {Promise<Partial<Table>>} */
  deal(seed) {
    return this.dealing.call({ op: "deal", game: this.rules.game, seed, dealer: this.dealer });
  }

  /** Each question replaces the last. @param {string} op @param {Table} table */
  ask(op, table) {
    this.advising.interrupt();
    return this.advising.call({ op, game: this.rules.game, board: boardOf(this.rules, table) });
  }

  /** @param {Table} table @returns {Promise<{ verdict: string, words: string[] }>} with the moves to a win */
  async hint(table) {
    const { verdict, move, line = [] } = await this.ask("hint", table);
    const wordOf = (/** @type {EngineMove} */ it) =>
      it.to === STOCK || (it.from === STOCK && it.to !== HOME) ? STOCK : this.rules.wordOf(it);
    return { verdict, words: move ? [move, ...line].map(wordOf) : [] };
  }

  /** @param {Table} table @returns {Promise<string | undefined>} */
  async solution(table) {
    return (await this.ask("solve", table)).moves;
  }

  /** @param {Table} table @returns {Promise<boolean>} */
  async isStuck(table) {
    return (await this.ask("stuck", table)).stuck;
  }
}
