import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, launchForTests } from "../support/browser.js";
import { cliResults, fp16Request } from "../support/doors.js";
import {
  button,
  figure,
  linkTo,
  requestField,
  shows,
  tilingField,
  verdict,
} from "../support/playground.js";

const site = await launchForTests();
const request = fp16Request(2000, 11008, 4096);
const open = (views = {}) => site.open(linkTo({ case: { request }, tab: "search", views }));

const candidates = (page: Page) => page.getByRole("group", { name: "Candidates" }).locator("tbody");

/** Waits until the first row shows the best tiling that the CLI finds for a case. */
async function showsBestOf(page: Page, input: object) {
  const [{ ranked }] = cliResults("search", [input]);
  await shows(candidates(page).first(), ranked[0].why);
  return ranked[0].tiling;
}

test("task 6: shortlists tilings, compares one with the vendor's and exports it", async () => {
  const page = await open();
  await showsBestOf(page, { request });
  assert.equal(await candidates(page).count(), 6);
  await shows(candidates(page).last(), "vendor");

  await requestField(page, "M").fill("3000");
  const taller = { ...request, m: 3000 };
  await showsBestOf(page, { request: taller });

  const [{ tiling }] = cliResults("tile", [taller]);
  const { baseM, baseN, baseK } = tiling;
  await page.getByRole("checkbox", { name: "base tile", exact: true }).check();
  const best = await showsBestOf(page, { request: taller, tiling: { baseM, baseN, baseK } });
  const pinned = candidates(page).filter({ hasText: `${baseM} × ${baseN} × ${baseK}` });
  assert.equal(await pinned.count(), await candidates(page).count());

  await button(candidates(page).first(), "Compare").click();
  await shows(page.locator("cubetile-comparison"), "number 1");
  await assertAccessible(page);
  await button(candidates(page).first(), "Load").click();
  assert.equal(await tilingField(page, "singleCoreN").inputValue(), `${best.singleCoreN}`);
  await shows(verdict(page), "Valid");

  await button(page.getByRole("group", { name: "Form", exact: true }), "CATLASS").click();
  const { l1 } = await showsBestOf(page, { request: { ...taller, options: { form: "catlass" } } });
  await button(candidates(page).first(), "Load").click();
  await button(page, "Export").click();
  await button(page.locator("cubetile-export-view"), "CATLASS").click();
  await shows(page.locator("cubetile-export-view"), `GemmShape<${l1.join(", ")}>`);
});

test("the heat map names the rule of an invalid cell, and loads a valid one", async () => {
  const page = await open({ search: { x: "no such parameter", top: {}, axis: 7 } });
  const map = page.locator("cubetile-heat-map");
  await shows(map, /L0B needs/);
  const before = await tilingField(page, "baseN").inputValue();
  await map.getByRole("img").press("ArrowRight");
  await shows(map.getByRole("status"), /-capacity/);
  for (const _ of [1, 2]) await map.getByRole("img").press("ArrowLeft");
  await button(map, "Load").click();
  assert.ok(Number(await tilingField(page, "baseN").inputValue()) < Number(before));

  await map.getByLabel("Across").selectOption("stepKa");
  await map.getByRole("img", { name: "Modelled time over stepKa and baseM" }).waitFor();
});

test("task 10: sweeps shapes, lists the worst and links to one", async () => {
  const page = await open();
  const plot = page.locator("cubetile-sweep-plot");
  const sweep = async (values: string) => {
    await plot.getByLabel("Values").fill(values);
    await button(plot, "Sweep").click();
  };
  await sweep("9..1");
  await shows(plot.getByRole("alert"), 'cannot read "9..1"');
  await sweep("1..90000");
  await button(plot, "Cancel").click();

  await plot.getByLabel("Shapes", { exact: true }).selectOption("llama3-8b");
  await sweep("256,257");
  await shows(figure(page, "Shapes"), "10");
  const worst = plot.getByRole("group", { name: "The worst cases" }).getByRole("row").first();
  await shows(worst, "intrinsicsCheck");
  await shows(plot, /throughput falls by/);
  await button(worst, "Open").click();
  assert.equal(await requestField(page, "N").inputValue(), "128256");

  await page.waitForURL((url) => url.hash.length > 0);
  await page.reload();
  await shows(figure(page, "Shapes"), "10");
  assert.equal(await requestField(page, "N").inputValue(), "128256");
});
