// An engineer finds an element in a fractal layout, follows it to L0, and converts a file.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { assertAccessible, launchForTests } from "../support/browser.js";
import { linkTo, saved } from "../support/playground.js";

const site = await launchForTests();

const fp16 = { dtype: "fp16" };
const tiled = {
  request: { chip: "ascend910b1", m: 512, n: 1024, k: 512, a: fp16, b: fp16, c: fp16 },
  tiling: { l1: [128, 256, 256], l0: [128, 256, 64] },
};

async function openAlone(markup: string, options = {}) {
  // The site defines the elements when it opens their tab.
  const page = await site.open(linkTo({ case: tiled, tab: "layouts" }), options);
  await page.evaluate(`customElements.whenDefined("cubetile-layout-explorer").then(() => {})`);
  await page.evaluate((html) => {
    document.body.innerHTML = `<main style="background: Canvas"><h1>Layouts</h1>${html}</main>`;
  }, markup);
  await page.locator("canvas").first().waitFor();
  return page;
}

const openExplorer = (options = {}) =>
  openAlone(
    `<cubetile-layout-explorer case='${JSON.stringify(tiled)}'></cubetile-layout-explorer>`,
    options,
  );

const field = (page: Page, label: string) =>
  page.locator("cubetile-layout-explorer").getByLabel(label, { exact: true });
const grid = (page: Page, name: string) =>
  page
    .locator("cubetile-layout-grid")
    .filter({ has: page.locator("strong").getByText(name, { exact: true }) });
const shows = (where: Page | Locator, text: string | RegExp) =>
  where.getByText(text).first().waitFor();

/** Points at a grid's last cell. */
async function pointAtCorner(view: Locator) {
  const canvas = view.locator("canvas");
  const { width, height } = await canvas.boundingBox();
  await canvas.hover({ position: { x: width - 3, y: height - 3 } });
}

test("finds an element's address, and the element at an address", async () => {
  const page = await openExplorer();
  await field(page, "Rows").fill("64");
  await field(page, "Columns").fill("128");
  await field(page, "Row").fill("17");
  await field(page, "Column").fill("35");
  await shows(grid(page, "Layout"), "1×16 + 1×256 + 3×1 + 2×1024 = 2323");
  await shows(grid(page, "Layout"), "2323 × 2 = 4646 (0x1226)");

  await grid(page, "Layout").locator("canvas").press("ArrowDown");
  await shows(grid(page, "Memory"), "(18,35)");

  await field(page, "Type").selectOption("int8");
  await shows(page, "= ((16,4),(32,4)):((32,512),(1,2048))");
  await field(page, "Byte").fill("0x1226");
  await shows(grid(page, "Layout"), "(17,70) = ((1,1),(6,2))");
  await field(page, "Offset").fill("8192");
  await shows(page.getByRole("alert"), "8192 is outside the range 0 to 8191");
  await assertAccessible(page);
});

test("links the grids both ways, shows padding, and slices a piece", async () => {
  const page = await openExplorer();
  await pointAtCorner(grid(page, "Layout"));
  await shows(grid(page, "Memory"), "(47,63), padding");
  await field(page, "Format").selectOption("nZ");
  await pointAtCorner(grid(page, "Memory"));
  await shows(grid(page, "Layout"), "15×1 + 2×1024 + 15×16 + 3×256 = 3071");

  await field(page, "Row").fill("20");
  await page.getByRole("button", { name: "Slice out this piece" }).click();
  await shows(page, "= 1024+((16,16)):((1,16))");
});

test("marks a mistake where it was typed, and keeps the last grids", async () => {
  const page = await openExplorer({ colorScheme: "dark", viewport: { width: 380, height: 800 } });
  await field(page, "Layout expression").fill("zipped_divide((8,6):(6,1),<4,2>)");
  await shows(page, "= ((4,2),(2,3)):((6,1),(24,2))");
  await field(page, "Layout expression").fill("zipped_divide((8,6);(6,1),<4,2>)");
  assert.equal(await page.locator("mark").textContent(), ";");
  assert.equal(await grid(page, "Operand").count(), 3);
  await assertAccessible(page);
});

test("follows an element from GM through L1 to L0", async () => {
  const page = await openExplorer();
  await field(page, "Follow through the tiling").getByRole("button", { name: "A" }).click();
  await field(page, "Row").fill("130");
  await field(page, "Column").fill("330");
  await shows(grid(page, "L1"), "(2,74) = ((2,0),(10,4))");
  await shows(grid(page, "L0A"), "zZ(fp16,128,64)");
  await shows(grid(page, "L0A"), "42 × 2 = 84");
  await assertAccessible(page);
});

test("converts a file to NZ, and refuses one of the wrong size", async () => {
  const page = await openExplorer();
  await page.getByText("Convert a file").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByText("Choose a raw file").click(),
  ]);
  const numbers = Uint16Array.from({ length: 40 * 56 }, (_, index) => index);
  await chooser.setFiles({
    name: "a.bin",
    mimeType: "application/octet-stream",
    buffer: Buffer.from(numbers.buffer),
  });
  const convert = page.getByRole("button", { name: "Convert and save" });
  const nz = await saved(page, convert);
  assert.equal(nz.length, 48 * 64 * 2);
  assert.equal(nz.readUint16LE(2 * (17 * 16 + 3 + 2 * 768)), 17 * 56 + 35);

  await field(page, "File's rows").fill("41");
  await convert.click();
  await shows(page.getByRole("alert"), /has 4480 bytes.* take 4592/);
});

test("a grid stands alone, zooms into a large layout, and saves what is in view", async () => {
  const page = await openAlone(
    `<cubetile-layout-grid expr="zN(fp16,4096,4096)" banks="950" lang="zh"></cubetile-layout-grid>`,
  );
  await shows(page, "每次访问：读 8 拍，写 8 拍");
  for (let step = 0; step < 16; step++) await page.locator("canvas").press("+");
  await page.evaluate("new Promise(requestAnimationFrame)");
  const svg = String(await saved(page, page.getByRole("button", { name: "保存为 SVG" })));
  assert.match(svg, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  assert.match(svg, new RegExp(`>${2048 * 16 + 128 * 65536}</text>`));
  await assertAccessible(page);
});
