// What a kernel engineer comes to do, each from start to end. Tasks 5, 6, 8 and 10 are tested beside
// the views of timing, search and values.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { launchForTests } from "../support/browser.js";
import { dataLines } from "../support/doors.js";
import {
  button,
  cells,
  figure,
  fill,
  openTab,
  paste,
  requestField,
  shows,
  tilingField,
  verdict,
} from "../support/playground.js";

const site = await launchForTests();

const buffer = (page: Page, name: string) => page.locator(`[data-buffer="${name}"]`);
const finding = (page: Page, rule: string) => page.locator(`[data-rule="${rule}"]`);

test("task 1: checks a tiling from a log, and mends it", async () => {
  const fields = {
    ...{ M: 1024, N: 640, Ka: 256, Kb: 256, singleCoreM: 512, singleCoreN: 128, singleCoreK: 256 },
    ...{ baseM: 256, baseN: 128, baseK: 64, depthA1: 10, depthB1: 2, stepM: 2, stepN: 1 },
    ...{ isBias: 0, iterateOrder: 0, stepKa: 4, stepKb: 1 },
  };
  const log = Object.entries(fields).flatMap(([name, value]) => [
    `[INFO] ASCENDCKERNEL(7,op):[tiling.cpp:88][PrintTilingDataInfo] MatmulTiling: ${name} = ${value}`,
    "[INFO] RUNTIME(7,op): stream 3 is idle",
  ]);
  const page = await site.open();
  await paste(page, log.join("\n"));
  await shows(page, "was read as a tiler log");
  await shows(page.getByRole("region", { name: "Found" }), "depthA1");
  await shows(page.getByRole("region", { name: "Assumed" }), "usedCoreNum");
  await requestField(page, "Chip").selectOption("ascend910b3");
  assert.equal(await requestField(page, "N").inputValue(), "640");

  await shows(verdict(page), "Invalid: 1 error");
  assert.equal(await tilingField(page, "depthA1").getAttribute("aria-invalid"), "true");
  await shows(finding(page, "depth-a"), /10.*8/);
  await button(finding(page, "depth-a"), "Set depthA1 = 8").click();
  await shows(verdict(page), "Valid");
  assert.equal(await tilingField(page, "depthA1").inputValue(), "8");
});

test("task 2: shows what the vendor's tiler chooses, and why", async () => {
  const { request, expect } = dataLines("host-tiler.jsonl").find(
    ({ request: { a, b, c, bias, options, chip, m, n }, expect }) =>
      chip === "ascend910b1" &&
      [a, b, c].every((matrix) => JSON.stringify(matrix) === '{"dtype":"fp16"}') &&
      !(bias || options || expect.error) &&
      Math.min(m, n) >= 1024,
  );
  const page = await site.open();
  await requestField(page, "Chip").selectOption(request.chip);
  await requestField(page, "B transpose").uncheck();
  await fill(page, requestField, { M: request.m, N: request.n, K: request.k });
  for (const name of [
    "usedCoreNum",
    "singleCoreM",
    "singleCoreN",
    "baseM",
    "baseN",
    "baseK",
    "depthA1",
  ]) {
    assert.equal(await tilingField(page, name).inputValue(), `${expect[name]}`, name);
  }
  assert.ok((await page.locator(".reason:visible").count()) >= 3);

  await shows(page, `all ${dataLines("host-tiler.jsonl").length} recorded answers match`);

  await page.getByText("Pins and cores").click();
  await fill(page, requestField, { baseM: 64, cores: 8 });
  await shows(page, /mixed kernel counts vector cores/);
  assert.equal(await tilingField(page, "baseM").inputValue(), "64");
  assert.ok(Number(await tilingField(page, "usedCoreNum").inputValue()) <= 8);

  await button(page, "Export").click();
  await shows(page.getByRole("dialog"), "set_baseM(64);");
  await page.keyboard.press("Escape");

  await requestField(page, "baseM").fill("100");
  await shows(verdict(page), "No tiling");
  await shows(verdict(page), /100/);
});

test("sets the three vendor answers side by side", async () => {
  const page = await site.open();
  await openTab(page, "Vendors");
  await shows(cells(page, "Time (estimate)").nth(2), /≈ \d/);
  assert.deepEqual(await cells(page, "Verdict").allInnerTexts(), [" Valid", " Valid", " Valid"]);
  await shows(cells(page, "Answer, less zeros").nth(0), "singleCoreN");
  await shows(cells(page, "Answer, less zeros").nth(2), /swizzle/);
  for (const [column, tiler] of ["host", "static", "catlass"].entries()) {
    const recorded = dataLines(`${tiler}-tiler.jsonl`).length;
    await shows(cells(page, "Source").nth(column), `all ${recorded} recorded`);
  }
  await button(page, "Use CATLASS").click();
  await openTab(page, "Overview");
  assert.equal(await tilingField(page, "offset").inputValue(), "3");
  assert.ok(await page.getByLabel("Order", { exact: true }).isChecked());
});

test("task 3: makes a tile fit after a change of type", async () => {
  const page = await site.open();
  await button(page, "CATLASS").click();
  await fill(page, tilingField, { m1: 128, n1: 256, k1: 256, m0: 128, n0: 256, k0: 64 });
  const used = { L1: "393,216", L0A: "32,768", L0B: "65,536", L0C: "131,072" };
  for (const [name, bytes] of Object.entries(used)) await shows(buffer(page, name), `${bytes} /`);
  await shows(buffer(page, "L1"), "B 2 × 131,072");

  await requestField(page, "A dtype").selectOption("fp32");
  await shows(buffer(page, "L1"), "over by 256 KiB");
  await shows(buffer(page, "L0B"), "over by 64 KiB");
  await button(page, "Repair").click();
  await shows(verdict(page), "Valid");
  assert.equal(await page.getByText("over by").count(), 0);
});

test("task 4: balances the cores", async () => {
  const page = await site.open();
  await requestField(page, "Chip").selectOption("ascend910b3");
  await fill(page, requestField, { M: 1024, N: 576, K: 6144 });
  await paste(
    page,
    "using L1TileShape = GemmShape<128, 256, 256>;\nusing L0TileShape = GemmShape<128, 256, 64>;",
  );
  await shows(page, "was read as CATLASS aliases");
  await openTab(page, "Overview");
  await shows(figure(page, "Blocks"), /^24 /);
  await shows(figure(page, "Waves"), "2 the last on 4 cores");

  const map = page.getByRole("img", { name: /^C by core/ });
  for (let step = 0; step < 3; ++step) await map.press("ArrowRight");
  await shows(page.locator(".readout"), "128 × 64 × 6144");

  await openTab(page, "Compare");
  await button(page, "Duplicate this case").click();
  await fill(page, tilingField, { m1: 256, n1: 128, m0: 256, n0: 128 });
  assert.deepEqual(await cells(page, "Blocks").allInnerTexts(), ["24", "20"]);
  assert.deepEqual(await cells(page, "Waves").allInnerTexts(), ["2", "1"]);

  await openTab(page, "Overview");
  await tilingField(page, "kernel").selectOption("multi-core-split-k");
  await tilingField(page, "splitkFactor").fill("2");
  await shows(page.locator("cubetile-tiling-view"), /workspace/);

  // Stream-K shares the last blocks among the cores, and each share can be pointed at.
  await requestField(page, "B transpose").uncheck();
  await button(page, "CATLASS").click();
  assert.equal(await tilingField(page, "kernel").inputValue(), "stream-k");
  const { width, height } = await map.boundingBox();
  await map.hover({ position: { x: 0.8 * width, y: height - 3 } });
  await shows(page.locator(".readout"), /K [1-9]\d+–/);
});

test("task 7: finds an element of A on its way to L0, and again in a narrower type", async () => {
  const page = await site.open();
  const explorer = page.locator("cubetile-layout-explorer");
  await button(page, "Layouts of A").click();
  await explorer.getByLabel("Row", { exact: true }).fill("17");
  await explorer.getByLabel("Column", { exact: true }).fill("35");
  await shows(explorer, `= ${17 * 4096 + 35}`);
  await shows(explorer, /zZ\(fp16,128,64\)/);
  await shows(explorer, `= ${16 * 64 + 16 + 2 * 256 + 3}`);

  await requestField(page, "A dtype").selectOption("int8");
  await shows(explorer, /zZ\(int8,/);
  await shows(explorer, "(17,35) = ((1,1),(3,1))");
});

test("task 9: moves a kernel to another chip and a narrower type", async () => {
  const page = await site.open();
  await openTab(page, "Compare");
  await button(page, "Duplicate this case").click();
  await requestField(page, "A dtype").selectOption("fp8e4m3");
  await page.getByLabel("MX scales").check();
  await shows(cells(page, "Verdict").nth(1), "Invalid");
  await finding(page, "dtype-support").waitFor();

  await requestField(page, "Chip").selectOption("ascend950");
  await button(page, "Re-tile").click();
  assert.deepEqual(await cells(page, "Chip").allInnerTexts(), ["910B2", "950"]);
  assert.deepEqual(await cells(page, "Verdict").allInnerTexts(), [" Valid", " Valid"]);
  await shows(cells(page, "L0C").nth(1), "/ 262,144 B");
  await shows(cells(page, "Layouts of A").nth(1), /fp8e4m3/);

  await openTab(page, "Overview");
  await shows(buffer(page, "L1"), /scaleA \d/);
  await page.getByText("Chip figures").click();
  await shows(page, "CANN's platform files");
  assert.equal(await requestField(page, "l0c").getAttribute("placeholder"), "262144");
  await requestField(page, "l0c").fill("131072");
  await shows(buffer(page, "L0C"), "/ 131,072 B");
});
