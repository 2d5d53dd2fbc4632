// The tiled run in WASM, beside TensorFlow.js's WASM backend and across workers. Each figure is the
// best of several runs, and what it is compared with takes turns with it.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { load, runAcross } from "../../dist/index.js";
import { root, run } from "../../scripts/shell.js";
import { fp16Request } from "../support/doors.js";

const extent = 1024;
const request = fp16Request(extent, extent, extent);
const ct = await load();

/** The peer is no dependency of the project, so it gets a folder of its own. */
async function loadTensorFlow() {
  const folder = join(root, "build/peers");
  const packages = ["@tensorflow/tfjs-core", "@tensorflow/tfjs-backend-wasm"];
  if (!packages.every((name) => existsSync(join(folder, "node_modules", name)))) {
    const flags = ["--no-save", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    run("npm", [
      "install",
      "--prefix",
      folder,
      ...flags,
      ...packages.map((name) => `${name}@4.22`),
    ]);
  }
  const [tf, backend] = packages.map(createRequire(join(folder, "index.js")));
  tf.enableProdMode();
  backend.setThreadsCount(1);
  if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js has no WASM backend");
  return tf;
}

/** A thread that answers `run`, as a web worker does. */
function startThread() {
  const entry = JSON.stringify(new URL("../../dist/index.js", import.meta.url));
  const thread = new Worker(
    `const { parentPort } = require("node:worker_threads");
     const loading = import(${entry}).then(({ load }) => load());
     parentPort.on("message", async (input) => parentPort.postMessage((await loading).run(input)));`,
    { eval: true, execArgv: [] },
  );
  const answer = (input) =>
    new Promise<ReturnType<typeof ct.run>>((resolve) => {
      thread.once("message", resolve).postMessage({ ...input, progress: undefined });
    });
  return { run: answer, stop: () => thread.terminate() };
}

async function timed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The least of each of the times that a round gives. */
async function bestOf(rounds: number, round: () => Promise<number[]>) {
  let best = await round();
  for (let done = 1; done < rounds; done++)
    best = (await round()).map((ms, index) => Math.min(ms, best[index]));
  return best;
}

const gigaflops = (ms: number) => `${((2e-6 * extent ** 3) / ms).toFixed(1)} GFLOP/s`;
const times = (ratio: number) => `${ratio.toFixed(2)}x`;

const tf = await loadTensorFlow();
const matrix = tf.randomUniform([extent, extent], -1, 1);
const [own, peer] = await bestOf(15, async () => [
  ct.run({ request }).simulateMs,
  await timed(() => tf.matMul(matrix, matrix).dispose()),
]);
console.log(`fp16 ${extent} cubed in WASM, one thread: ${gigaflops(own)}`);
console.log(`TensorFlow.js in fp32: ${gigaflops(peer)}; cubetile is ${times(peer / own)} that`);

const threads = [startThread(), startThread()] as const;
const checksums = new Set<string>();
const across = async (workers: Parameters<typeof runAcross>[0]) => {
  const start = performance.now();
  const { simulateMs, checksum } = await runAcross(workers, { request });
  checksums.add(checksum);
  return [simulateMs, performance.now() - start];
};
const [tiled, whole, tiledByTwo, wholeByTwo] = await bestOf(10, async () => [
  ...(await across([threads[0]])),
  ...(await across(threads)),
]);
for (const thread of threads) thread.stop();
console.log(`Two workers: ${gigaflops(tiledByTwo)}, ${times(tiled / tiledByTwo)} one`);
console.log(
  `With inputs and reference: ${whole.toFixed(0)} ms on one, ${wholeByTwo.toFixed(0)} ms on two`,
);
if (checksums.size !== 1) throw new Error("the workers have changed the bits");
