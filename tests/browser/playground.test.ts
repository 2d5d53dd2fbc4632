// The page as a whole: bad input, links, history, languages, keys and accessibility.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, launchForTests } from "../support/browser.js";
import { dataLines, fp16Request } from "../support/doors.js";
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

test("lights up in each view what the pointer is on in another", async () => {
  const page = await site.open();
  const bar = (buffer: string) => page.locator(`[data-buffer="${buffer}"] .item`);
  await bar("L0B").hover();
  assert.deepEqual(await page.locator(".field.lit").allInnerTexts(), ["baseN", "baseK", "dbL0B"]);
  await tilingField(page, "dbL0A").hover();
  assert.doesNotMatch(await bar("L0A").getAttribute("class"), /dim/);
  assert.match(await bar("L0B").getAttribute("class"), /dim/);
  await page.getByRole("img", { name: /^The load/ }).hover({ position: { x: 52, y: 10 } });
  await shows(page.locator(".readout"), /Core 0 · 1 block/);
});

test("marks the request's fields when no tiling can mend it", async () => {
  const page = await site.open();
  await requestField(page, "A dtype").selectOption("fp8e4m3");
  await shows(verdict(page), "does not multiply");
  assert.equal(await requestField(page, "B dtype").getAttribute("aria-invalid"), "true");
  assert.equal(await button(page, "Repair").count(), 0);
  await button(page, "Static").click();
  await shows(verdict(page), "Invalid: 1 error");
});

test("opens a grid of millions of blocks on a corner, and pans to the rest", async () => {
  const tiling = { l1: [128, 256, 256], l0: [128, 256, 64] };
  const page = await site.open(linkTo({ case: { request: fp16Request(1e6, 1e5, 64), tiling } }));
  const map = page.getByRole("img", { name: /^C by core/ });
  const firstColumn = async () => {
    await map.hover({ position: { x: 55, y: 25 } });
    await shows(page.locator(".readout"), /^Core/);
    return Number(/N (\d+)/.exec(await page.locator(".readout").innerText())[1]);
  };
  assert.equal(await firstColumn(), 0);
  await map.evaluate((canvas) => {
    for (let step = 0; step < 80; ++step)
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "d" }));
  });
  await verdict(page).hover();
  assert.ok((await firstColumn()) > 50_000);
});

test("tells each story", async () => {
  const page = await site.open();
  await button(page, "A tile that overflows").click();
  await page.locator('[data-rule="l0b-capacity"]').waitFor();
  await button(page, "The K tail").click();
  await page.locator('[data-rule="k-coverage"]').waitFor();
  await button(page, "Repair").click();
  await shows(verdict(page), "Valid");
  const [baseK, stepKa] = await Promise.all(
    ["baseK", "stepKa"].map(async (name) => Number(await tilingField(page, name).inputValue())),
  );
  await shows(page, new RegExp(`of ${baseK * stepKa} \\(A\\).* in tiles of ${baseK}`));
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

// Links that releases have handed out. Add to this file; never change a line of it.
test("stored links open as they did", async () => {
  const page = await site.open();
  for (const { id, fragment, tab, fields, texts } of dataLines("links.jsonl")) {
    await page.goto(site.url + fragment);
    await page.getByRole("tab", { name: tab, selected: true }).waitFor();
    for (const text of texts) await shows(page, text);
    for (const [label, value] of Object.entries(fields)) {
      const field = page.getByLabel(label, { exact: true }).filter({ visible: true }).first();
      const key = typeof value === "boolean" ? "checked" : "value";
      await page
        .waitForFunction(([control, name, wanted]) => control[name] === wanted, [
          await field.elementHandle(),
          key,
          value,
        ] as const)
        .catch(() => assert.fail(`${id}: ${label} is not ${value}`));
    }
  }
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

  const keys = `order slice core kept top tile x y model axis values sweeping seed
    expr dtype follow banks cell copy`.split(/\s+/);
  for (const junk of [-1.5, "constructor", { toString: 0 }, [null]]) {
    const state = Object.fromEntries(keys.map((key) => [key, junk]));
    for (const tab of ["tiling", "timing", "search", "run", "layouts", "compare"]) {
      await page.goto(site.url + linkTo({ case: { request }, tab, views: { [tab]: state } }));
      await page.getByRole("tabpanel").locator("button:visible").first().waitFor();
    }
  }
  assert.deepEqual(site.errors.splice(0), []);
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

test("remembers the chosen theme and language", async () => {
  const page = await site.open();
  const background = () =>
    page.locator("cubetile-playground").evaluate((host) => getComputedStyle(host).backgroundColor);
  await button(page, "Light or dark").click();
  const dark = await background();
  assert.notEqual(dark, "rgb(255, 255, 255)");
  await button(page, "中文").click();
  await page.goto(site.url);
  await shows(verdict(page), "合法");
  assert.equal(await background(), dark);
});

test("says so if a view or the core cannot be fetched", async () => {
  const page = await site.open();
  await verdict(page).waitFor();
  await page.route(/run-view|\.wasm/, (route) => route.fulfill({ status: 503 }));
  await openTab(page, "Run");
  await shows(page.getByRole("alert"), "could not be fetched");
  await page.reload();
  await shows(page, /cannot fetch .* status 503/);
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

for (const [colorScheme, locale, width] of [
  ["light", "en", 1440],
  ["dark", "zh", 360],
] as const) {
  test(`every tab is accessible and fits: ${colorScheme}, ${locale}, ${width} px`, async () => {
    const page = await site.open("", { colorScheme, locale, viewport: { width, height: 800 } });
    await page.locator(".stories button").first().click();
    await assertAccessible(page);
    await page.goto(site.url + linkTo({ case: { request: fp16Request(256, 640, 512) } }));
    const panel = page.getByRole("tabpanel");
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await panel.locator("h2:visible, button:visible").first().waitFor();
      await panel.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
      await assertAccessible(page);
      for (const box of [page.locator(".app"), panel]) {
        const spill = await box.evaluate((it) => it.scrollWidth - it.clientWidth);
        assert.equal(spill, 0, await tab.innerText());
      }
      await page.locator("cubetile-tiling-form summary").last().scrollIntoViewIfNeeded();
      assert.ok((await verdict(page).boundingBox()).y >= 0, "the verdict is in sight");
    }
  });
}
