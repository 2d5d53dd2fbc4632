// The packed package, used from outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { publint } from "publint";
import { build } from "vite";
import { root } from "../../scripts/shell.js";
import { launchForTests } from "../support/browser.js";
import { fp16Request, scratchFolder } from "../support/doors.js";

const app = scratchFolder();
const inApp = (program: string, args: string[], cwd = app) =>
  execFileSync(program, args, { cwd, encoding: "utf8" });

// Packed from a copy without its scripts, since packing would build dist/ again under other tests.
const copy = join(app, "copy");
const { scripts, ...manifest } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
mkdirSync(copy);
cpSync(join(root, "dist"), join(copy, "dist"), { recursive: true });
writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
const tarball = inApp("npm", ["pack", "--silent"], copy).trim();
writeFileSync(join(app, "package.json"), '{"type":"module"}');
inApp("npm", ["install", "--no-audit", "--prefer-offline", join(copy, tarball)]);

const request = JSON.stringify(fp16Request(1024, 1024, 1024));
const pageUsing = (entry: string, elements: string) => `<!doctype html><title>app</title>
<cubetile-playground></cubetile-playground>
<script type="module">
  import "${elements}";
  import { load, loadInWorker } from "${entry}";
  const [here, there] = await Promise.all([load(), loadInWorker()]);
  const refusal = await there.tile({}).catch((error) => error.code);
  const { tiling } = await there.tile(${request});
  document.title = [here.tile(${request}).tiling.baseM, tiling.baseN, refusal].join();
</script>`;
writeFileSync(join(app, "index.html"), pageUsing("cubetile", "cubetile/elements"));
writeFileSync(
  join(app, "plain.html"),
  pageUsing("./node_modules/cubetile/dist/index.js", "./node_modules/cubetile/dist/elements.js"),
);
await build({ root: app, base: "./", configFile: false, logLevel: "error" });
const site = await launchForTests(app);

test("publint has nothing to say", async () => {
  assert.deepEqual((await publint({ pkgDir: copy, level: "warning" })).messages, []);
});

test("the types resolve, and reject a wrong request", () => {
  const program = `import { load } from "cubetile";
    import "cubetile/elements";
    const ct = await load();
    const valid: boolean = ct.check({ request: ${request}, tiling: ct.tile(${request}).tiling }).valid;
    // @ts-expect-error
    ct.tile({ request: { ...${request}, m: "8" } });
    console.log(valid);`;
  writeFileSync(join(app, "typed.ts"), program);
  inApp(join(root, "node_modules/.bin/tsc"), [
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "typed.ts",
  ]);
});

test("it runs in Node, and as a command", () => {
  const program = `import { load } from "cubetile"; console.log((await load()).tile(${request}).tiling.baseN)`;
  assert.equal(inApp(process.execPath, ["--input-type=module", "--eval", program]), "256\n");
  const json = inApp("npx", ["--no", "cubetile", "tile", "1024x1024x1024", "--json"]);
  assert.equal(JSON.parse(json).tiling.baseN, 256);
});

for (const [name, path] of [
  ["a plain HTML file", "plain.html"],
  ["a Vite app", "dist/index.html"],
]) {
  test(`it runs in ${name}`, async () => {
    const page = await site.open(path);
    await page.waitForFunction('document.title !== "app"');
    assert.equal(await page.title(), "128,256,bad-input");
    await page.locator("cubetile-tiling-map canvas").first().waitFor();
  });
}

test("cubetile serve serves the playground on loopback", async (context) => {
  const server = spawn(join(app, "node_modules/.bin/cubetile"), ["serve", "--port", "0"]);
  context.after(() => server.kill());
  const [url] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
  assert.match(await (await fetch(url)).text(), /<cubetile-playground/);
});
