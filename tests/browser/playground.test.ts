// The page as a whole: bad input, links, history, languages, keys and accessibility.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, launchForTests } from "../support/browser.js";
import { fp16Request } from "../support/doors.js";
import {
  button,
  figure,
  linkTo,
  openTab,
  requestField,
  shows,
  tilingField,
  verdict,
} from "../support/playground.js";

const site = await launchForTests();

test("marks bad input where it was typed, and keeps the last good picture", async () => {
  const page = await site.open();
  const blocks = await figure(page, "Blocks").innerText();
  for (const typed of ["12x", "", "0", "-5", "1.5", "99999999999", "<img src=x>"]) {
    await requestField(page, "M").fill(typed);
    await shows(verdict(page), "Bad input");
    assert.equal(await requestField(page, "M").getAttribute("aria-invalid"), "true", typed);
    assert.equal(await requestField(page, "M").inputValue(), typed);
    assert.equal(await figure(page, "Blocks").innerText(), blocks);
  }
  await requestField(page, "M").fill("２,０４８");
  await shows(verdict(page), "Valid");
  await tilingField(page, "baseM").fill("big");
  await shows(page.locator("cubetile-tiling-form").getByRole("alert"), /baseM/);
  await tilingField(page, "baseM").fill("0");
  await shows(verdict(page), "Invalid");
});

test("offers models' layers, and explains the field in focus", async () => {
  const page = await site.open();
  await requestField(page, "Model layer").selectOption({ index: 2 });
  assert.notEqual(await requestField(page, "N").inputValue(), "11008");
  const before = Number(await tilingField(page, "baseK").inputValue());
  await tilingField(page, "baseK").press("ArrowUp");
  assert.equal(await tilingField(page, "baseK").inputValue(), `${before + 16}`);
  await shows(page, /one multiply instruction's work/);
  await shows(page, `The tiler gives ${before}.`);
});

test("tells each story", async () => {
  const page = await site.open();
  await button(page, "A tile that overflows").click();
  await page.locator('[data-rule="l0b-capacity"]').waitFor();
  await button(page, "The K tail").click();
  await page.locator('[data-rule="k-coverage"]').waitFor();
  await button(page, "A decode layer").click();
  await shows(page.locator("cubetile-verdict-bar"), /bound by mte2/i);
  await button(page, "MX on the 950").click();
  await shows(verdict(page), "Valid");
  await shows(page.locator('[data-buffer="L1"]'), "scaleB");
});

test("a shared link restores the view, and nothing leaves the browser", async () => {
  const page = await site.open();
  const requested: string[] = [];
  page.on("request", (request) => requested.push(`${request.method()} ${request.url()}`));
  await requestField(page, "K").fill("1000");
  await tilingField(page, "baseK").fill("256");
  await openTab(page, "Compare");
  await button(page, "Duplicate this case").click();
  await button(page, "Share").click();
  const link = await page.getByLabel("Link").inputValue();

  const other = await site.open(new URL(link).hash);
  await shows(other, "Before and after");
  assert.equal(await requestField(other, "K").inputValue(), "1000");
  assert.equal(await verdict(other).innerText(), await verdict(page).innerText());
  assert.deepEqual(
    requested.filter((line) => !line.startsWith(`GET ${site.url}assets/`)),
    [],
  );
});

test("a link that version 1 made still opens", async () => {
  const page = await site.open(
    "#v1.eyJjYXNlIjp7InJlcXVlc3QiOnsiY2hpcCI6ImFzY2VuZDkxMGIzIiwibSI6MTAyNCwibiI6NTc2LCJrIjo2MTQ0LCJhIjp7ImR0eXBlIjoiZnAxNiJ9LCJiIjp7ImR0eXBlIjoiZnAxNiJ9LCJjIjp7ImR0eXBlIjoiZnAxNiJ9fSwidGlsaW5nIjp7ImwxIjpbMTI4LDI1NiwyNTZdLCJsMCI6WzEyOCwyNTYsNjRdfX0sInRhYiI6InRpbGluZyIsInZpZXdzIjp7InRpbGluZyI6eyJvcmRlciI6ZmFsc2V9fSwibGFuZyI6InpoIn0",
  );
  await shows(figure(page, "块数"), /^24 /);
  assert.equal(await requestField(page, "N").inputValue(), "576");
  assert.equal(await tilingField(page, "n1").inputValue(), "256");
  assert.equal(await page.getByLabel("顺序", { exact: true }).isChecked(), false);
});

test("a broken link gives a message and the default view", async () => {
  const good = linkTo({ case: { request: fp16Request(64, 64, 64) } });
  const page = await site.open();
  for (const [fragment, message] of [
    [good.slice(0, -9), /damaged/],
    ["#nonsense", /damaged/],
    [good.replace("v1", "v2"), /newer/],
    [linkTo({ case: { request: fp16Request(0, 64, 64) } }), /damaged.*request\.m/s],
    [linkTo({ case: {} }), /damaged/],
  ] as const) {
    await page.goto(site.url + good);
    await shows(figure(page, "Idle cores"), /^[1-9]/);
    await page.goto(site.url + fragment);
    await shows(page.getByRole("alert"), message);
    assert.equal(await requestField(page, "N").inputValue(), "11008");
  }
});

test("a link may spell names in any way, and hold any view state", async () => {
  const request = { ...fp16Request(64, 64, 64, "910B3"), a: { dtype: "half" } };
  const views = { tiling: { slice: "x", order: [] }, compare: { copy: { request: 7 } }, run: 3 };
  const page = await site.open(linkTo({ case: { request }, tab: "gone", views }));
  assert.equal(await requestField(page, "Chip").inputValue(), "ascend910b3");
  assert.equal(await requestField(page, "A dtype").inputValue(), "fp16");
  await openTab(page, "Compare");
  await shows(page, "Keep a copy");
});

test("back undoes and forward redoes, a typed number being one step", async () => {
  const page = await site.open();
  await requestField(page, "M").selectText();
  await page.keyboard.type("512");
  await requestField(page, "A dtype").selectOption("bf16");
  const values = () =>
    Promise.all(["M", "A dtype"].map((label) => requestField(page, label).inputValue()));
  await page.goBack();
  assert.deepEqual(await values(), ["512", "fp16"]);
  await page.goBack();
  assert.deepEqual(await values(), ["4096", "fp16"]);
  await page.goForward();
  assert.deepEqual(await values(), ["512", "fp16"]);
});

test("follows the browser's language, findings and reasons included", async () => {
  const page = await site.open("", { locale: "zh-CN" });
  await shows(verdict(page), "合法");
  assert.equal(await page.getAttribute("html", "lang"), "zh-Hans");
  assert.match(await page.locator(".reason").first().innerText(), /\p{Script=Han}/u);
  await tilingField(page, "baseK").fill("512");
  const finding = page.locator('[data-rule="l0b-capacity"] p').nth(1);
  assert.match(await finding.innerText(), /\p{Script=Han}/u);
  await button(page, "English").click();
  assert.doesNotMatch(await finding.innerText(), /\p{Script=Han}/u);
});

test("works from the keyboard", async () => {
  const page = await site.open();
  await verdict(page).waitFor();
  await page.keyboard.press("?");
  await shows(page.getByRole("dialog"), "Open a tab");
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await page.keyboard.press("2");
  await page.getByRole("tab", { name: "Timing", selected: true }).press("ArrowLeft");
  await page.getByRole("img", { name: /^C by core/ }).press("ArrowDown");
  await shows(page.locator(".readout"), "Core 0, block #0");
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 1440],
  ["light", 360],
] as const) {
  test(`every tab is accessible and fits, ${colorScheme} at ${width} px`, async () => {
    const page = await site.open("", { colorScheme, viewport: { width, height: 800 } });
    await button(page, "A tile that overflows").click();
    await assertAccessible(page);
    await button(page, "Re-tile").click();
    await requestField(page, "M").fill("256");
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await page.getByRole("tabpanel").locator("h2:visible, button:visible").first().waitFor();
      await assertAccessible(page);
      const spill = await page.locator(".app").evaluate((app) => app.scrollWidth - app.clientWidth);
      assert.equal(spill, 0, await tab.innerText());
      assert.ok((await verdict(page).boundingBox()).y >= 0, "the verdict is in sight");
    }
  });
}
