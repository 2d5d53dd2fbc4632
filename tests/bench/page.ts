// The page in Chromium: the size of a first load, the first picture, a keystroke, the longest task.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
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
const report = (what: string, value: number, unit: string) =>
  console.log(`${what.padEnd(58)} ${value.toFixed(1).padStart(8)} ${unit}`);
const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

function gzippedKilobytes(pattern: RegExp): number {
  const files = readdirSync(join(root, "build/site"), { recursive: true, encoding: "utf8" });
  const sizes = files
    .filter((file) => pattern.test(file))
    .map((file) => gzipSync(readFileSync(join(root, "build/site", file))).length);
  return sizes.reduce((sum, size) => sum + size, 0) / 1000;
}

/** Milliseconds from navigation to the first block painted, in a profile with nothing cached. */
async function firstPicture(): Promise<number> {
  const page = await site.open("missing");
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
  await page.close();
  return ms;
}

/** The page's own time for each edit: the handler with its updates, then the frame that shows it. */
async function keystrokes(field: ReturnType<typeof tilingField>, texts: string[]) {
  await field.focus();
  return field.evaluate(async (input: HTMLInputElement, typed) => {
    const times: number[] = [];
    for (const text of typed) {
      await new Promise((resolve) => setTimeout(resolve, 120));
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
      for (let turn = 0; turn < 200; ++turn) await undefined;
      const handled = performance.now() - start;
      await framed;
      times.push(handled + performance.now() - frameStart);
    }
    return times;
  }, texts);
}

async function longestTaskMs(page: Page, work: () => Promise<unknown>): Promise<number> {
  await page.evaluate(`longest = 0; new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longest = Math.max(longest, duration);
  }).observe({ type: "longtask" })`);
  await work();
  return page.evaluate("longest");
}

report("Site, gzipped", gzippedKilobytes(/\.\w+$/), "kB");
report("  of which WASM", gzippedKilobytes(/\.wasm$/), "kB");
const firstPictures = [await firstPicture(), await firstPicture(), await firstPicture()];
report("First picture, median of 3", quantile(firstPictures, 0.5), "ms");

const volume = ({ m, n, k }) => m * n * k;
const { id: _, ...largest } = dataLines("workloads.jsonl").reduce((a, b) =>
  volume(b) > volume(a) ? b : a,
);
const shapes = { l1: [128, 256, 256], l0: [128, 256, 64] };
const steps = (first: number) => Array.from({ length: 30 }, (_, step) => `${first + 16 * step}`);

for (const [name, given] of Object.entries({
  "a usual layer": { request: fp16Request(4096, 11008, 4096) },
  "the largest workload": { request: largest },
  "the largest, in small blocks": { request: largest, tiling: shapes },
})) {
  const page = await site.open(linkTo({ case: given }));
  const tileField = tilingField(page, "tiling" in given ? "k0" : "baseK");
  for (const [label, field, texts] of [
    ["M", requestField(page, "M"), steps(given.request.m)],
    ["the tile's K", tileField, steps(16)],
  ] as const) {
    const times = await keystrokes(field, texts);
    report(`Keystroke in ${label}, ${name}: median`, quantile(times, 0.5), "ms");
    report("  90th percentile", quantile(times, 0.9), "ms");
  }
  await page.goto(site.url + linkTo({ case: given }));
  const visitTabs = async () => {
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await page.waitForTimeout(800);
    }
  };
  report(
    "  longest task over all tabs (0 if none reached 50)",
    await longestTaskMs(page, visitTabs),
    "ms",
  );
  await page.close();
}

const folder = await mkdtemp(join(tmpdir(), "cubetile-"));
const log = readFileSync(dataPath("pasted/tiler.log"), "utf8");
writeFileSync(join(folder, "big.log"), log.repeat(Math.ceil(1e8 / log.length)));
const page = await site.open();
await openTab(page, "Import");
const [chooser] = await Promise.all([
  page.waitForEvent("filechooser"),
  button(page, "Choose a file…").click(),
]);
const start = performance.now();
const longest = await longestTaskMs(page, async () => {
  await chooser.setFiles(join(folder, "big.log"));
  await shows(page, "was read as a tiler log");
});
report("Import of a 100 MB log", performance.now() - start, "ms");
report("  longest task (0 if none reached 50)", longest, "ms");
await rm(folder, { recursive: true });
await site.close();
