// The JavaScript builds: the package in dist/ and the site in build/site/.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build as esbuild, type Plugin } from "esbuild";
import { build as vite } from "vite";
import { root, run, step } from "./shell.js";

const dist = join(root, "dist");
export const site = join(root, "build/site");

const common = {
  absWorkingDir: root,
  bundle: true,
  format: "esm",
  target: "es2022",
  charset: "utf8",
  outdir: dist,
  logLevel: "warning",
} satisfies BuildOptions;

const entryBeside: Plugin = {
  name: "entry-beside",
  setup: (build) =>
    build.onResolve({ filter: /^cubetile$/ }, () => ({ path: "./index.js", external: true })),
};

/** The entry, its worker and the custom elements, each whole so that plain HTML can load them. */
export async function bundleLibrary(): Promise<void> {
  step("Bundling dist/");
  rmSync(dist, { recursive: true, force: true });
  await esbuild({ ...common, entryPoints: ["wasm/src/index.ts", "wasm/src/worker.ts"] });
  cpSync(join(root, "wasm/src/generated/cubetile.wasm"), join(dist, "cubetile.wasm"));
  await esbuild({
    ...common,
    entryPoints: ["web/src/elements.ts"],
    minify: true,
    plugins: [entryBeside],
  });
}

export async function bundleSite(): Promise<void> {
  step("Bundling build/site");
  await vite({
    root: join(root, "web"),
    base: "./",
    configFile: false,
    logLevel: "warn",
    resolve: { alias: [{ find: /^cubetile$/, replacement: join(dist, "index.js") }] },
    worker: { format: "es" },
    build: { outDir: site, emptyOutDir: true, target: "es2022" },
  });
}

/** What the package has beyond the library: types, the command and the site that it serves. */
export async function bundleExtras(): Promise<void> {
  step("Adding types and the command to dist/");
  await esbuild({ ...common, entryPoints: ["wasm/src/bin.ts"], platform: "node" });
  for (const file of ["cli.cjs", "cli.wasm"])
    cpSync(join(root, "build/wasm/bin", file), join(dist, file));
  cpSync(site, join(dist, "site"), { recursive: true });
  run("tsc", ["--project", "tsconfig.package.json"]);
}
