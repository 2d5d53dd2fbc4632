import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { launchForTests } from "../support/browser.js";
import {
  button,
  cells,
  figure,
  fill,
  linkTo,
  saved,
  shows,
  tilingField,
} from "../support/playground.js";

const site = await launchForTests();

const fp16 = { dtype: "fp16" } as const;
const tiles = (m: number, n: number) => ({ l1: [m, n, 256], l0: [m, n, 64] });

function open([m, n, k]: number[], tiling: object, chip = "ascend910b1", timing = {}) {
  const request = { chip, m, n, k, a: fp16, b: { ...fp16, transpose: true }, c: fp16 };
  return site.open(linkTo({ case: { request, tiling }, tab: "timing", views: { timing } }));
}

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const picture = (page: Page) => page.getByRole("img", { name: "Timeline of the pipes" });
const details = (page: Page) => region(page, "Timeline").getByRole("status");
const settled = (page: Page) => page.locator("cubetile-timeline [aria-busy=false]").waitFor();

async function savedTrace(page: Page) {
  await settled(page);
  const file = await saved(page, button(page, "Trace for Perfetto"));
  const { traceEvents } = JSON.parse(file.toString());
  return (traceEvents as { ph: string; pid: number }[]).filter(({ ph }) => ph === "X");
}

test("task 5: finds the bottleneck", async () => {
  const page = await open([4096, 5120, 4096], tiles(64, 64));
  await shows(page, "MTE2 is the limit");
  await shows(region(page, "Busy time of each pipe"), "aic_mte2_ratio");
  await shows(page, /Assumes HBM at .* median error was/);
  await shows(figure(page, "Modelled time"), /ms – .* ms/);

  await button(page, "Keep this tiling to compare with").click();
  await shows(page, "The two tilings are the same");
  await fill(page, tilingField, { m1: 128, n1: 256, m0: 128, n0: 256 });
  await shows(page, "The first is modelled to be");
  await shows(page, "A is copied to L1 20.0 times in the first, and 80.0 times in the second.");
  assert.deepEqual(await cells(page, "Copied to L1").allInnerTexts(), ["1.9 GiB", "5 GiB"]);

  await tilingField(page, "l1Buffers").fill("1");
  await shows(page, "take turns at a single L1 buffer");

  await settled(page);
  await shows(details(page), "Bars show how busy each unit is");
  await picture(page).click();
  await shows(details(page), "Select an operation");
  await picture(page).press("ArrowRight");
  await shows(details(page), /Core \d+: MTE2 copies/);
  await picture(page).press("ArrowDown");
  await picture(page).press("ArrowDown");
  await shows(details(page), "cube multiplies into C");
  await shows(details(page), "It waits for MTE1");
  const tile = details(page).getByRole("img", { name: "Its place in C" }).locator("rect").last();
  assert.deepEqual(
    [await tile.getAttribute("height"), await tile.getAttribute("width")],
    ["128", "256"],
  );

  assert.ok((await savedTrace(page)).length > 100);
});

test("shows the core that is clicked, or all of them", async () => {
  const page = await open([1024, 576, 6144], tiles(128, 256), "ascend910b3", { core: ["junk"] });
  const chosen = region(page, "Timeline").getByLabel("Core", { exact: true });
  await settled(page);
  await page.getByRole("img", { name: /^The slowest core takes/ }).click();
  const core = Number(await chosen.inputValue());
  assert.ok(core > 0);
  assert.deepEqual([...new Set((await savedTrace(page)).map(({ pid }) => pid))], [core + 1]);

  await chosen.selectOption("all");
  await shows(region(page, "Timeline"), "fixpipe");
  assert.equal(new Set((await savedTrace(page)).map(({ pid }) => pid)).size, 20);
});

test("says where the trace of a long run stops", async () => {
  const page = await open([32768, 32768, 32768], tiles(128, 256));
  assert.ok((await savedTrace(page)).length > 99_000);
  await shows(page, /The trace stops at [\d.]+ ms/);
});
