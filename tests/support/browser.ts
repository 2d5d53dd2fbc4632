import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { root } from "../../scripts/shell.js";
import { browser as browserPath } from "../../scripts/tools.js";
import { serve } from "../../wasm/src/serve.js";

/** Serves a folder and starts Chromium. `open(path)` gives a new page that records its errors. */
export async function launch(folder = join(root, "build/site")) {
  const { server, url } = await serve(folder, 0);
  const browser = await chromium.launch({ executablePath: browserPath(), args: ["--disable-gpu"] });
  const errors: string[] = [];
  const open = async (path = "", options: BrowserContextOptions = {}) => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => errors.push(String(error.stack)));
    await page.goto(url + path);
    return page;
  };
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { url, browser, open, close, errors };
}

/** `launch` for a test file: it closes at the end, and fails if any page threw. */
export async function launchForTests(folder?: string) {
  const site = await launch(folder);
  after(async () => {
    await site.close();
    assert.deepEqual(site.errors, []);
  });
  return site;
}

export async function assertAccessible(page: Page) {
  await page.evaluate(
    readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"),
  );
  const violations = await page.evaluate(`axe.run().then(({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ": " + html)))`);
  assert.deepEqual(violations, []);
}
