// The page in Chromium: the size of a first load, the first picture, a keystroke, the longest task.
// Each time is given by the clock and, since a busy machine stretches that, in the thread's CPU time.
import { readFileSync, writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Locator, Page } from "playwright-core";
import { root } from "../../scripts/shell.js";
import { launch } from "../support/browser.js";
import { dataLines, dataPath, fp16Request } from "../support/doors.js";
import {
  button,
  linkTo,
  openTab,
  requestField,
  shows,
  tilingField,
} from "../support/playground.js";

const site = await launch();

const row = (what: string, ...cells: (string | number)[]) =>
  console.log(
    what.padEnd(what.startsWith("\n") ? 57 : 56) +
      cells
        .map((cell) => (typeof cell === "number" ? cell.toFixed(1) : cell).padStart(11))
        .join(""),
  );
const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** A visit with nothing cached: the milliseconds to the first block painted, and the files fetched. */
async function firstVisit() {
  const page = await site.browser.newPage({ viewport: { width: 1440, height: 900 } });
  const files = new Set<string>();
  page.on("request", (request) => files.add(request.url().slice(site.url.length) || "index.html"));
  await page.addInitScript(`{
    const { fillRect } = CanvasRenderingContext2D.prototype;
    window.painted = new Promise((resolve) => {
      CanvasRenderingContext2D.prototype.fillRect = function (...box) {
        resolve(performance.now());
        fillRect.apply(this, box);
      };
    });
  }`);
  await page.goto(site.url);
  const ms = await page.evaluate<number>("painted");
  await shows(page, /≈ \d/);
  await page.close();
  return { ms, files: [...files] };
}

/** The tasks of the page's own thread during some work, in milliseconds. */
async function tasksDuring(page: Page, work: () => Promise<unknown>) {
  await site.browser.startTracing(page, {
    categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"],
  });
  await page.evaluate(`performance.mark("page thread")`);
  await work();
  const events = JSON.parse(String(await site.browser.stopTracing())).traceEvents;
  const { pid, tid } = events.find(({ name }) => name === "page thread");
  const tasks = events.filter(
    (event) => event.name === "RunTask" && event.pid === pid && event.tid === tid,
  );
  const [clock, cpu] = ["dur", "tdur"].map((key) => tasks.map((task) => (task[key] ?? 0) / 1000));
  return { cpu: sum(cpu), longest: Math.max(...clock), longestCpu: Math.max(...cpu) };
}

/** The time that each edit takes: its handler with the updates, then the frame that shows it. */
const keystrokes = (field: Locator, texts: string[]) =>
  field.evaluate(async (input: HTMLInputElement, typed) => {
    const times: number[] = [];
    for (const text of typed) {
      await new Promise((resolve) => setTimeout(resolve, 70));
      let frameStart = 0;
      const framed = new Promise((resolve) =>
        requestAnimationFrame(() => {
          frameStart = performance.now();
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = resolve;
          port2.postMessage(0);
        }),
      );
      const start = performance.now();
      input.value = text;
      input.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true }));
      // The elements update in a chain of microtasks, which is shorter than this.
      for (let turn = 0; turn < 200; ++turn) await undefined;
      const handled = performance.now() - start;
      await framed;
      times.push(handled + performance.now() - frameStart);
    }
    return times;
  }, texts);

async function reportTyping(what: string, field: Locator, first: number, count = 20) {
  const texts = Array.from({ length: count }, (_, step) => `${first + 16 * (step + 1)}`);
  let times: number[] = [];
  await field.focus();
  const { cpu } = await tasksDuring(field.page(), async () => {
    times = await keystrokes(field, texts);
  });
  row(what, quantile(times, 0.5), quantile(times, 0.9), cpu / count);
}

const visits = [await firstVisit(), await firstVisit(), await firstVisit()];
const gzippedKilobytes = (files: string[]) =>
  sum(files.map((file) => gzipSync(readFileSync(join(root, "build/site", file))).length)) / 1000;
const { files } = visits[0];
row("First load, gzipped (target 600)", gzippedKilobytes(files), "kB");
row("  of which WASM", gzippedKilobytes(files.filter((file) => file.endsWith(".wasm"))), "kB");
const firstPictures = visits.map(({ ms }) => ms);
row("First picture, median of 3 (target 1000)", quantile(firstPictures, 0.5), "ms");

const volume = ({ m, n, k }) => m * n * k;
const { id: _, ...largest } = dataLines("workloads.jsonl").reduce((a, b) =>
  volume(b) > volume(a) ? b : a,
);
const shapes = { l1: [128, 256, 256], l0: [128, 256, 64] };
console.log(`\nThe largest workload is ${largest.m} x ${largest.n} x ${largest.k}.`);

row("\nA keystroke, ms (target 16)", "median", "90th", "mean CPU");
for (const [name, given] of Object.entries({
  "a usual layer": { request: fp16Request(4096, 11008, 4096) },
  "the largest workload": { request: largest },
  "the largest, in 128 x 256 blocks": { request: largest, tiling: shapes },
})) {
  const page = await site.open(linkTo({ case: given }));
  await shows(page, /≈ \d/);
  await reportTyping(`  in M, ${name}`, requestField(page, "M"), given.request.m);
  const tileK = tilingField(page, "tiling" in given ? "k0" : "baseK");
  await reportTyping(`  in the tile's K, ${name}`, tileK, 0);
  await page.close();
}

const page = await site.open(linkTo({ case: { request: largest } }));
await shows(page, /≈ \d/);
const tabs = await page.getByRole("tab").allInnerTexts();
row("\nLongest task on the largest workload, ms (target 50)", "clock", "CPU");
for (const tab of [...tabs.slice(1), tabs[0]]) {
  const { longest, longestCpu } = await tasksDuring(page, async () => {
    await openTab(page, tab);
    await page.waitForTimeout(800);
  });
  row(`  opening ${tab}`, longest, longestCpu);
}
row("\nA keystroke in M on the other tabs, ms", "median", "90th", "mean CPU");
for (const tab of tabs.slice(1)) {
  await openTab(page, tab);
  await reportTyping(`  ${tab}`, requestField(page, "M"), largest.m, 10);
}

const folder = await mkdtemp(join(tmpdir(), "cubetile-"));
const log = readFileSync(dataPath("pasted/tiler.log"), "utf8");
writeFileSync(join(folder, "big.log"), log.repeat(Math.ceil(1e8 / log.length)));
await openTab(page, "Import");
const [chooser] = await Promise.all([
  page.waitForEvent("filechooser"),
  button(page, "Choose a file…").click(),
]);
let importMs = 0;
const { longest, longestCpu } = await tasksDuring(page, async () => {
  const start = performance.now();
  await chooser.setFiles(join(folder, "big.log"));
  await shows(page, "was read as a tiler log");
  importMs = performance.now() - start;
});
row("\nImport of a 100 MB log (target a few thousand)", importMs, "ms");
row("  longest task, by the clock and in CPU time", longest, longestCpu);
await rm(folder, { recursive: true });
await site.close();
