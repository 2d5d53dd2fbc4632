// An engineer tells rounding from a tiling bug.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { assertAccessible, launchForTests } from "../support/browser.js";
import { fp16Request } from "../support/doors.js";
import {
  button,
  figure,
  fill,
  linkTo,
  requestField,
  saved,
  shows,
  tilingField,
} from "../support/playground.js";

const site = await launchForTests();

const extent = 128;
const given = {
  request: { ...fp16Request(extent, extent, 256), c: { dtype: "fp32" } },
  tiling: { singleCoreM: 64, singleCoreN: 64, baseM: 32, baseN: 32, baseK: 32 },
};

async function choose(page: Page, pressed: Locator, name: string, buffer: Buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), pressed.click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
}

const currentStep = (page: Page) => page.locator('[aria-current="step"]');

test("task 8: explain a wrong result", async () => {
  const page = await site.open(linkTo({ case: given, tab: "run" }));
  await shows(page, "The simulated C matches the reference.");
  await shows(page, /Sums are fp32, in increasing order of K/);
  const a = await saved(page, button(page, "Save a.bin"));
  const golden = await saved(page, button(page, "Save golden.bin"));
  assert.deepEqual([a.length, golden.length], [extent * 256 * 2, extent * extent * 4]);

  // Their own A: a file of the wrong size is refused by name, and the right one changes nothing.
  const checksum = await figure(page, "Checksum of the simulated C").innerText();
  await choose(page, button(page, "Load a"), "<b>short.bin", a.subarray(2));
  await shows(page, /<b>short\.bin: expected 65536 bytes .* has 65534/);
  await button(page, "Remove <b>short.bin").click();
  await choose(page, button(page, "Load a"), "mine.bin", a);
  await page.locator('[aria-busy="false"]').getByText("The simulated C matches").waitFor();
  assert.equal(await figure(page, "Checksum of the simulated C").innerText(), checksum);

  // The device's core 2 has written nothing.
  for (let row = 0; row < 64; row++)
    golden.fill(0, (row * extent + 64) * 4, (row + 1) * extent * 4);
  await choose(page, button(page, "Load a device's output…"), "output.bin", golden);
  await shows(page, /The device's C is wrong in 4,09\d of 16,384 elements/);
  await shows(page, "every wrong element is computed by core 2");
  const map = page.getByRole("img", { name: "Errors over C: 4 of 16 tiles are wrong" });

  // The stepper starts at the first bad tile, and goes to any other.
  await currentStep(page)
    .getByText(/copy A\[0:32, /)
    .waitFor();
  assert.equal(await page.getByLabel("Core", { exact: true }).inputValue(), "2");
  await button(page, "Next").click();
  await page.getByRole("img", { name: /^L1: A\[0:32, .*B\[0:\d+, 64:96\]/ }).waitFor();
  const { width, height } = await map.boundingBox();
  await map.click({ position: { x: width * 0.1, y: height * 0.6 } });
  await shows(page, /C\[64:96, 0:32\]\s+on core 1:\s+right/);
  await currentStep(page)
    .getByText(/copy A\[64:96, /)
    .waitFor();
  await button(page, "Play").click();
  await currentStep(page).getByText(/load/).waitFor();
  await button(page, "Pause").click();
  await page.getByRole("slider", { name: "Operation" }).press("End");
  await currentStep(page).getByText("store C[96:128, 32:64]").waitFor();
  await assertAccessible(page);

  // A bad tiling fails here too, at an operation that the stepper shows.
  await fill(page, tilingField, { stepKa: 2, depthA1: 4, stepKb: 3, depthB1: 6 });
  await shows(page, "This tiling is invalid");
  await shows(page, /The simulated C is wrong/);
  await shows(page.locator("cubetile-stepper"), /which holds B\[0:96, 0:32\]/);
  await page.close();
});

test("a large run waits to be asked, can be cancelled, and is shared among workers", async () => {
  const page = await site.open(
    linkTo({ case: { request: fp16Request(8192, 4096, 8192) }, tab: "run" }),
  );
  await button(page, "Run").click();
  await page.getByRole("progressbar", { name: "Progress" }).waitFor();
  await button(page, "Cancel").click();
  while (page.workers().length > 1) await page.waitForTimeout(50);

  await requestField(page, "M").fill("65536");
  await shows(page, /the run needs [\d.]+ GiB of memory/);
  await fill(page, requestField, { M: 1024, N: 1024, K: 512 });
  await shows(page, "The simulated C matches the reference.");
  await page.close();
});
