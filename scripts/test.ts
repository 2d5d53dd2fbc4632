// `npm test -- [STAGE...]`: the usual stages, or those that are named.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { compileNative, compileSanitized, forDevelopers } from "./compile.js";
import { buildPackage } from "./products.js";
import { fail, root, run, step } from "./shell.js";
import { browser } from "./tools.js";

function ctest(folder: string): void {
  step(`Testing ${folder}`);
  const flags = ["--output-on-failure", "--parallel", "2", "--no-tests=error"];
  run("ctest", ["--test-dir", folder, ...flags]);
}

function nodeTests(folder: string): void {
  step(`Testing ${folder}`);
  const files = readdirSync(join(root, folder))
    .filter((file) => file.endsWith(".test.ts"))
    .map((file) => join(folder, file));
  run("tsx", ["--test", "--test-reporter=spec", ...files], { CHROMIUM: browser() });
}

const stages: Record<string, () => void | Promise<void>> = {
  core() {
    compileNative(["all"], forDevelopers);
    ctest("build/native");
  },
  sanitized() {
    ctest(compileSanitized("asan", "address,undefined", ["tests"]));
  },
  async doors() {
    compileNative(["cubetile_cli"], forDevelopers);
    await buildPackage();
    nodeTests("tests/node");
    nodeTests("tests/browser");
  },
  threads() {
    const bin = join(compileSanitized("tsan", "thread", ["threads_tests", "cubetile_cli"]), "bin");
    run(join(bin, "threads_tests"), []);
    run(join(bin, "cubetile"), ["sweep", "1x512x512", "--m", "1..40", "--threads", "4"]);
  },
};

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : ["core", "sanitized", "doors"]) {
  await (stages[name] ?? fail(`test what? Any of: ${Object.keys(stages).join(", ")}`))();
}
