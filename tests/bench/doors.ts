// Every verb through every door, on seeded inputs of three sizes: microseconds a call, and the peak
// memory of the native process and of the WASM module.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "../../dist/index.js";
import { root } from "../../scripts/shell.js";
import { launch } from "../support/browser.js";
import { cli, dataPath, fp16Request, loadWatchingMemory } from "../support/doors.js";

let state = 2027;
function between(least: number, most: number) {
  state = (state * 48271) % 2147483647;
  return least + (state % (most - least + 1));
}

const ct = await load();
const usualExtent = 4000;
const near = (extent: number) => between(Math.ceil(extent / 2), Math.ceil(1.5 * extent));

function problem(extent: number) {
  const chip = ["910b1", "910b3", "950"][between(0, 2)];
  const request = fp16Request(near(extent), near(extent), near(extent), chip);
  return { request: { ...request, b: { dtype: "fp16", transpose: between(0, 1) === 1 } } };
}
function tiled(extent: number) {
  const { request } = problem(extent);
  return { request, tiling: ct.tile({ request }).tiling };
}
function overfull(extent: number) {
  const { request, tiling } = tiled(extent);
  return { request, tiling: { ...tiling, baseK: 8 * tiling.baseK } };
}
const log = readFileSync(dataPath("pasted/tiler.log"), "utf8");

/** For each verb: how many cases, and a case of a given scale. `run` scales its multiply-adds. */
const verbs = {
  tile: [2000, (scale) => problem(usualExtent * scale)],
  check: [500, (scale) => overfull(usualExtent * scale)],
  simulate: [200, (scale) => tiled(usualExtent * scale)],
  search: [40, (scale) => problem(usualExtent * scale)],
  run: [3, (scale) => tiled(512 * Math.cbrt(scale))],
  layout: [
    2000,
    (scale) => ({ expr: `zipped_divide(zN(fp16,${256 * near(20 * scale)},4096),<128,64>)` }),
  ],
  import: [20, (scale) => ({ content: log.repeat(near(10 * scale)) })],
  export: [2000, (scale) => ({ ...tiled(usualExtent * scale), as: "setters" })],
};

const site = await launch(join(root, "dist"));
const page = await site.open("index.js");
await page.evaluate(
  `import("/index.js").then(async (entry) => { window.ct = await entry.loadInWorker(); })`,
);

async function microsecondsOf(action: () => unknown) {
  const start = performance.now();
  await action();
  return 1000 * (performance.now() - start);
}

async function row(verb: string, cases: unknown[]) {
  const input = cases.map((each) => JSON.stringify(each)).join("\n");
  const timeVerb = join(root, "build/native/bin/time_verb");
  const [library, peakKiB] = execFileSync(timeVerb, [verb], { input, encoding: "utf8" })
    .split(" ")
    .map(Number);
  const startUp = await microsecondsOf(() => cli([verb, "--jsonl"]));
  const jsonl = (await microsecondsOf(() => cli([verb, "--jsonl"], { input }))) - startUp;
  const { ct: fresh, memory } = await loadWatchingMemory();
  const callAll = () => cases.map((each) => fresh[verb](each).id);
  callAll();
  const npm = await microsecondsOf(callAll);
  const inWorker = `(async () => {
    const [start, cases] = [performance.now(), ${JSON.stringify(cases)}];
    for (const each of cases) await ct.${verb}(each);
    return 1000 * (performance.now() - start);
  })()`;
  await page.evaluate(inWorker);
  const worker = await page.evaluate<number>(inWorker);
  const times = [library, ...[jsonl, npm, worker].map((total) => total / cases.length)];
  return [...times, peakKiB / 1024, memory.buffer.byteLength / 2 ** 20].map((figure) =>
    figure.toFixed(1),
  );
}

const print = (...cells: string[]) => console.log(cells.map((cell) => cell.padStart(11)).join(""));
print("verb", "size", "library us", "--jsonl us", "npm us", "worker us", "native MiB", "WASM MiB");
for (const [verb, [count, caseOf]] of Object.entries(verbs)) {
  for (const [size, scale] of Object.entries({ small: 0.05, usual: 1, x10: 10 })) {
    print(
      verb,
      size,
      ...(await row(
        verb,
        Array.from({ length: count }, () => caseOf(scale)),
      )),
    );
  }
}
const calls = [];
for (let call = 0; call < 21; call++)
  calls.push(await microsecondsOf(() => cli(["tile", "4096x4096x4096"])));
console.log(
  `One CLI call, start to exit: ${(calls.sort((a, b) => a - b)[10] / 1000).toFixed(1)} ms`,
);
await site.close();
