// `npm run bench -- [NAME...]`: the benchmarks of tests/bench, or those that are named.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { compileNative, forDevelopers } from "./compile.js";
import { buildPackage } from "./products.js";
import { fail, root, run, step } from "./shell.js";

const all = readdirSync(join(root, "tests/bench"))
  .filter((file) => /(_bench\.cpp|\.ts)$/.test(file))
  .map((file) => ({ file, name: file.replace(/(_bench\.cpp|\.ts)$/, "") }));
const named = process.argv.slice(2);
const chosen = all.filter(({ name }) => named.length === 0 || named.includes(name));
if (chosen.length === 0)
  fail(`bench what? Any of: ${[...new Set(all.map(({ name }) => name))].join(", ")}`);

compileNative(["cubetile_cli", "benchmarks"], forDevelopers);
if (chosen.some(({ file }) => file.endsWith(".ts"))) await buildPackage();
for (const { file, name } of chosen) {
  step(`Timing ${file}`);
  if (file.endsWith(".ts")) run("tsx", [`tests/bench/${file}`]);
  else run(`build/native/bin/${name}_bench`, []);
}
