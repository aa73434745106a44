// Prints the median seconds of a request: node request.mjs ENGINE REQUEST SECONDS

import { load } from "../../crates/engine/js/dealvet.mjs";

const [folder, json, patience] = process.argv.slice(2);
const { op, ...request } = JSON.parse(json);
const method = Reflect.get(await load(`${folder}/dealvet_engine.wasm`), op);

function medianSeconds() {
  const times = [];
  const end = performance.now() + 1000 * Number(patience);
  for (let start; (start = performance.now()) < end; times.push(performance.now() - start)) {
    method(request);
  }
  return times.sort((a, b) => a - b)[times.length >> 1] / 1000;
}

medianSeconds(); // The first calls run before the code has been optimised.
console.log(medianSeconds());
