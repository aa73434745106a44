// dealvet's solver for games, in Node, a page or a worker. dealvet.d.mts describes each call.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} dealvet_alloc
 * @property {(request: number) => number} dealvet_call
 * @property {(text: number) => void} dealvet_free
 */

/** An instance's memory never shrinks, so one that a hard deal grew past this is dropped. */
const MEMORY_KEPT = 16 << 20;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {typeof import("./dealvet.mjs").load} */
export async function load(source = new URL("dealvet_engine.wasm", import.meta.url)) {
  const module = await compile(source);
  /** @type {WebAssembly.Instance | undefined} */
  let instance = await WebAssembly.instantiate(module);

  /** @param {object} request */
  function call(request) {
    const text = written(request);
    try {
      instance ??= new WebAssembly.Instance(module);
      const exports = /** @type {Exports} */ (instance.exports);
      const reply = exchange(exports, text);
      if (exports.memory.buffer.byteLength > MEMORY_KEPT) instance = undefined;
      return reply;
    } catch (trap) {
      // A trap leaves the instance's stack and heap as they were, so it cannot be used again.
      instance = undefined;
      return { error: `the engine stopped (${trap}); if memory is short, lower "budget"` };
    }
  }

  /** @param {string} op */
  const method = (op) => (/** @type {object} */ request) => {
    const reply = call({ ...request, op });
    if (reply.error) throw new Error(reply.error);
    return reply;
  };
  const ops = ["deal", "solve", "hint", "stuck", "next", "moves", "play"];
  const [deal, solve, hint, stuck, next, moves, play] = ops.map(method);
  return { deal, solve, hint, stuck, next, moves, play, call };
}

/**
 * A replacer is called for every card, so only a request that may have a large number gets one.
 * @param {object} request
 */
function written(request) {
  try {
    const text = JSON.stringify(request) ?? "";
    if (!/\d{16}|e\+/.test(text)) return text;
  } catch {
    // It has a bigint, or else it fails again below.
  }
  return JSON.stringify(request, exactly);
}

/**
 * Keeps a large seed's digits. One that is a number has lost some, and would give another deal, so
 * it goes in a form that the engine refuses.
 * @param {string} _key
 * @param {unknown} value
 */
function exactly(_key, value) {
  if (typeof value === "bigint") return String(value);
  const isRounded = Number.isInteger(value) && !Number.isSafeInteger(value);
  return isRounded ? Number(value).toExponential() : value;
}

/**
 * @param {Exports} exports
 * @param {string} text
 */
function exchange({ memory, dealvet_alloc, dealvet_call, dealvet_free }, text) {
  const bytes = encoder.encode(text);
  // Addresses come back signed, and each call may replace the memory's buffer.
  const from = (/** @type {number} */ address) => new Uint8Array(memory.buffer, address >>> 0);
  const request = dealvet_alloc(bytes.length);
  if (!request) return { error: `a request of ${bytes.length} bytes is too long` };
  from(request).set(bytes);
  const reply = dealvet_call(request);
  const json = decoder.decode(from(reply).subarray(0, from(reply).indexOf(0)));
  dealvet_free(request);
  dealvet_free(reply);
  return JSON.parse(json);
}

/**
 * @param {import("./dealvet.mjs").Source} source
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(source) {
  if (typeof source === "string" || source instanceof URL) return compile(await read(source));
  if (source instanceof Response) {
    if (!source.ok) throw new Error(`cannot load ${source.url}: status ${source.status}`);
    return compile(await source.arrayBuffer());
  }
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source);
}

/**
 * @param {string | URL} place
 * @returns {Promise<Response | BufferSource>}
 */
async function read(place) {
  const isNode = Reflect.get(globalThis, "process")?.versions?.node;
  if (!isNode || /^(https?|data|blob):/.test(String(place))) return fetch(place);
  // Named apart from the import, so that a bundler for the web leaves it alone.
  const files = "node:fs/promises";
  const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ files);
  return readFile(String(place).startsWith("file:") ? new URL(place) : place);
}
