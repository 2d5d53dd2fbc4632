// Files and text come into the page, and code goes out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, launchForTests } from "../support/browser.js";
import { dataLines, dataPath } from "../support/doors.js";
import {
  button,
  drop,
  paste,
  requestField,
  saved,
  shows,
  tilingField,
  verdict,
} from "../support/playground.js";

const site = await launchForTests();
const sample = (name: string) => readFileSync(dataPath(`pasted/${name}`));

test("takes every sample that is dropped on it", async () => {
  const page = await site.open();
  const importer = page.locator("cubetile-import-view");
  for (const { file, expect } of dataLines("pasted/expected.jsonl")) {
    await drop(page, file, sample(file));
    if (expect.error) await importer.getByRole("alert").waitFor();
    else await shows(importer.getByRole("status"), `${file} (`);
    const baseM = expect.tilings?.[0]?.baseM;
    if (!baseM) continue;
    const field = tilingField(page, "baseM").or(tilingField(page, "m0"));
    assert.equal(await field.inputValue(), `${baseM}`, file);
  }
});

test("shows what was found, assumed and unresolved apart", async () => {
  const page = await site.open();
  await paste(page, sample("setters.txt").toString());
  await shows(page.getByRole("region", { name: "Found" }), "stepKa");
  await shows(page.getByRole("region", { name: "Unresolved" }), "usedCoreNum");
  await page.getByRole("region", { name: "Assumed" }).getByRole("listitem").first().waitFor();
  await assertAccessible(page);

  await tilingField(page, "baseK").fill("32");
  await button(page, "中文").click();
  await shows(page.getByRole("region", { name: "假定" }).getByRole("list"), /\p{Script=Han}/u);
  assert.equal(await tilingField(page, "baseK").inputValue(), "32", "not imported again");
});

test("reads a log of 100 MB, and refuses a file over the limit", async () => {
  const page = await site.open();
  const dropCopies = async (text: string, bytes: number) => {
    const dataTransfer = await page.evaluateHandle(
      ([line, size]) => {
        const part = new Blob([line.repeat(Math.ceil(1e6 / line.length))]);
        const transfer = new DataTransfer();
        transfer.items.add(new File(Array(size / 1e6).fill(part), "big.log"));
        return transfer;
      },
      [text, bytes] as const,
    );
    await verdict(page).dispatchEvent("drop", { dataTransfer });
  };
  await dropCopies(sample("tiler.log").toString(), 1e8);
  await shows(page, /big\.log \(9\d.* MiB\) was read as a tiler log/);
  await dropCopies("x", 6e8);
  await shows(page.getByRole("alert"), "limit of 512 MiB");
});

test("opens any tiling of a log that holds several", async () => {
  const { expect } = dataLines("pasted/expected.jsonl").find(
    ({ file }) => file === "two-tilings-crlf.log",
  );
  const page = await site.open();
  await button(page, "Paste or drop anything").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Choose a file…").click(),
  ]);
  await chooser.setFiles(dataPath("pasted/two-tilings-crlf.log"));
  await button(page, "Open").nth(1).click();
  await page.waitForFunction(
    (m) => document.querySelector("cubetile-playground").case.request.m === m,
    expect.tilings[1].M,
  );
});

test("keeps the case when there is nothing to import", async () => {
  const page = await site.open();
  await paste(page, "Dear team,\nthe build is green again.");
  await page.locator("cubetile-import-view").getByRole("alert").waitFor();
  assert.equal(await requestField(page, "N").inputValue(), "11008");
  await shows(verdict(page), "Valid");
});

test("ranks a profile's matmuls by time to gain, and shows their names as text", async () => {
  const row = (name: string, us: number, m: number) =>
    `${name},MatMulV2,${us},"""${m},512;512,256""",FLOAT16;FLOAT16,ND;ND,"""${m},256""",FLOAT16,ND`;
  const header =
    "Op Name,OP Type,Task Duration(us),Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,Output Formats";
  const often = Array(10).fill(row("often", 100, 128));
  const page = await site.open();
  await paste(
    page,
    [header, row("fast", 0.1, 64), row("<b>slow</b>", 500, 1024), ...often].join("\n"),
  );
  const table = page.locator("cubetile-profile-table table[aria-busy=false]");
  await table.waitFor();
  assert.deepEqual(await table.getByRole("rowheader").allInnerTexts(), [
    "often",
    "<b>slow</b>",
    "fast",
  ]);
  await shows(table.getByRole("row").nth(2), "500 µs");
  await assertAccessible(page);
  await button(table, "Open").nth(1).click();
  assert.equal(await requestField(page, "M").inputValue(), "1024");
  await shows(verdict(page), "Valid");
});

test("exports every form, and a lossless one comes back equal", async () => {
  const page = await site.open();
  await tilingField(page, "iterateOrder").fill("1");
  await tilingField(page, "dbL0A").fill("1");
  const tiling = () =>
    page.evaluate(() => document.querySelector("cubetile-playground").case.tiling);
  const edited = await tiling();

  const dialog = page.getByRole("dialog");
  await button(page, "Export").click();
  await dialog.getByLabel("Only the fields that differ").check();
  assert.match(await dialog.locator("pre").innerText(), /set_dbL0A\(1\)/);
  assert.doesNotMatch(await dialog.locator("pre").innerText(), /set_baseM/);
  await dialog.getByLabel("Only the fields that differ").uncheck();
  await assertAccessible(page);
  for (const [form, text] of [
    ["Static tiling", "GetMatmulApiTiling"],
    ["CATLASS", "L1TileShape"],
    ["Command", "cubetile check"],
  ]) {
    await button(dialog, form).click();
    await shows(dialog, text);
  }
  const files = new Map<string, Buffer>();
  for (const form of ["Setters", "Members", "Words", "Binary", "JSON"]) {
    await button(dialog, form).click();
    files.set(form, await saved(page, button(dialog, /^Download/)));
  }
  await page.keyboard.press("Escape");

  assert.equal(files.get("Binary").length, 200);
  for (const [form, content] of files) {
    await button(page, "Re-tile").click();
    await drop(page, form, content);
    await shows(page.locator("cubetile-import-view").getByRole("status"), `${form} (`);
    assert.deepEqual(await tiling(), edited, form);
  }
});
