import { readdirSync } from "node:fs";
import { join } from "node:path";
import { compileNative, compileSanitized, forDevelopers } from "./compile.js";
import { buildPackage } from "./products.js";
import { root, run, step } from "./shell.js";
import { browser } from "./tools.js";

function ctest(folder: string): void {
  step(`Testing ${folder}`);
  run("ctest", [
    "--test-dir",
    folder,
    "--output-on-failure",
    "--parallel",
    "2",
    "--no-tests=error",
  ]);
}

function nodeTests(folder: string, env: NodeJS.ProcessEnv): void {
  step(`Testing ${folder}`);
  const files = readdirSync(join(root, folder)).filter((file) => file.endsWith(".test.ts"));
  run("tsx", ["--test", "--test-reporter=spec", ...files.map((file) => join(folder, file))], env);
}

const env = { CHROMIUM: browser() };
compileNative(["all"], forDevelopers);
ctest("build/native");
ctest(compileSanitized("asan", "address,undefined", ["tests"]));
await buildPackage();
nodeTests("tests/node", env);
nodeTests("tests/browser", env);
