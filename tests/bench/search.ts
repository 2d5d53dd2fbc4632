// The time that a search takes in WASM, with the conversion of its argument and its result.
import { load } from "../../dist/index.js";
import { asJson, dataLines } from "../support/doors.js";

const ct = await load();
const layers = dataLines("workloads.jsonl");
const bestMs = layers.map(() => Infinity);

for (let pass = 0; pass < 3; pass++) {
  layers.forEach((layer, index) => {
    const start = performance.now();
    asJson(ct.search, layer);
    bestMs[index] = Math.min(bestMs[index], performance.now() - start);
  });
}

const meanMs = bestMs.reduce((sum, ms) => sum + ms) / bestMs.length;
console.log(
  `search in WASM: ${meanMs.toFixed(2)} ms a layer, ${Math.max(...bestMs).toFixed(2)} ms at most`,
);
