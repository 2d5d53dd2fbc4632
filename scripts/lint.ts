import { join } from "node:path";
import { compileWasm, configureNative, forDevelopers } from "./compile.js";
import { fail, output, run, step } from "./shell.js";
import { tidy } from "./tidy.js";
import { clangTools, emscripten } from "./tools.js";

const tools = clangTools();
const cpp = output("git", ["ls-files", "*.cpp", "*.hpp"]).trim().split("\n");

step("clang-format");
run(join(tools, "clang-format"), ["--dry-run", "--Werror", ...cpp]);

step("Biome");
run("biome", ["ci", "--error-on-warnings"]);

compileWasm(["types"]);
step("tsc");
run("tsc", []);

configureNative(forDevelopers);
step("clang-tidy");
const sysroot = join(output("em-config", ["CACHE"], emscripten().env).trim(), "sysroot");
const forWasm = [
  ...["-p", "build/wasm", "--extra-arg=--target=wasm32-unknown-emscripten"],
  ...[`--extra-arg=--sysroot=${sysroot}`, `--extra-arg=-isystem${sysroot}/include/compat`],
];
const jobs = cpp
  .filter((file) => file.endsWith(".cpp"))
  .map((file) => ({ file, args: file.startsWith("wasm/") ? forWasm : ["-p", "build/native"] }));
if (!(await tidy(join(tools, "clang-tidy"), jobs))) fail("clang-tidy found faults");
