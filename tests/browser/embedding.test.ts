// The package's elements on other people's pages, and the site under another path.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { build } from "vite";
import { root } from "../../scripts/shell.js";
import { assertAccessible, launchForTests } from "../support/browser.js";
import { fp16Request, scratchFolder } from "../support/doors.js";
import { requestField, shows, verdict } from "../support/playground.js";

const shaped = JSON.stringify({
  request: fp16Request(1024, 576, 6144, "ascend910b3"),
  tiling: { l1: [128, 256, 256], l0: [128, 256, 64] },
});

const pageWith = (script: string) => `<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Notes</title>
<script type="module">${script}</script>
<main>
  <h1>Notes on a kernel</h1>
  <cubetile-playground id="first" case='${shaped}'></cubetile-playground>
  <cubetile-playground id="second" lang="zh" theme="dark"></cubetile-playground>
  <div id="parts">
    <cubetile-tiling-map case='${shaped}'></cubetile-tiling-map>
    <cubetile-buffer-bars case='${shaped}' style="--cubetile-a: rgb(1, 2, 3)"></cubetile-buffer-bars>
    <cubetile-tiling-map case="{oops" state="7"></cubetile-tiling-map>
    <cubetile-layout-grid expr="(8,8):(1,8)"></cubetile-layout-grid>
    <cubetile-timeline case='${shaped}'></cubetile-timeline>
  </div>
</main>`;

const host = scratchFolder();
cpSync(join(root, "dist"), join(host, "plain/cubetile"), { recursive: true });
writeFileSync(join(host, "plain/index.html"), pageWith('import "./cubetile/elements.js";'));
cpSync(join(root, "build/site"), join(host, "tools/deep/cubetile"), { recursive: true });

const app = scratchFolder();
mkdirSync(join(app, "node_modules"));
symlinkSync(root, join(app, "node_modules/cubetile"));
writeFileSync(join(app, "index.html"), pageWith('import "cubetile/elements";'));
await build({
  root: app,
  base: "./",
  configFile: false,
  logLevel: "error",
  build: { outDir: join(host, "vite") },
});

const site = await launchForTests(host);

/** What `change` events have reached the document since this call. */
async function recordChanges(page: Page) {
  await page.evaluate(`changes = [];
    addEventListener("change", ({ target }) => changes.push(target.id || target.localName))`);
  return () => page.evaluate("changes");
}

for (const path of ["plain/", "vite/"]) {
  test(`the elements work several to a page, in ${path}`, async () => {
    const page = await site.open(path);
    const [first, second, parts] = ["#first", "#second", "#parts"].map((id) => page.locator(id));
    await shows(verdict(first), "Valid");
    await shows(verdict(second), "合法");
    await shows(first, /≈ \d/);
    await shows(parts, "393,216 /");
    await shows(parts.getByRole("alert"), /request|chip/);
    for (const name of ["tiling-map", "layout-grid", "timeline"]) {
      await parts.locator(`cubetile-${name} canvas`).first().waitFor();
    }
    const colour = await parts
      .locator(".copy")
      .first()
      .evaluate((bar) => getComputedStyle(bar).backgroundColor);
    assert.equal(colour, "rgb(1, 2, 3)");

    const changes = await recordChanges(page);
    await requestField(first, "M").fill("77");
    await parts.getByLabel("Order", { exact: true }).uncheck();
    assert.deepEqual(await changes(), ["first", "cubetile-tiling-map"]);
    assert.equal(await first.evaluate((element) => element.case.request.m), 77);
    assert.equal(await requestField(second, "M").inputValue(), "4096");

    await second.evaluate(
      (element, request) => Object.assign(element, { case: { request } }),
      fp16Request(5, 6, 7),
    );
    assert.equal(await requestField(second, "K").inputValue(), "7");
    await first.getByRole("tab", { name: "Compare" }).click();
    assert.equal(page.url(), site.url + path);
    await assertAccessible(page);
  });
}

test("the site works from a sub-path", async () => {
  const page = await site.open("tools/deep/cubetile/");
  await shows(verdict(page), "Valid");
  await shows(page.locator("cubetile-verdict-bar"), /≈ \d/);
});
