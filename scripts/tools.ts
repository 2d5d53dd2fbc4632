// Finds each tool on the machine or, failing that, installs it from conda-forge.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { chromium } from "playwright-core";
import { fail, output, requireProgram, root, run, step, which } from "./shell.js";

export function cmake(): string {
  return requireProgram(
    ["cmake"],
    "install 3.21 or later with `apt install cmake` or `brew install cmake`",
  );
}

/** The `bin` folder of some conda-forge packages, if they can be had. */
function condaBin(name: string, packages: string[]): string | undefined {
  const answer = join(root, "build", `${name}.prefix`);
  mkdirSync(dirname(answer), { recursive: true });
  const settings = [
    `-DNAME=${name}`,
    `-DPACKAGES=${packages.join(";")}`,
    `-DPREFIX_FILE=${answer}`,
  ];
  run(cmake(), [...settings, "-P", "native/cmake/Conda.cmake"]);
  const prefix = readFileSync(answer, "utf8");
  return prefix ? join(prefix, "bin") : undefined;
}

function requireConda(name: string, packages: string[]): string {
  const bin = condaBin(name, packages);
  if (bin) return bin;
  requireProgram(
    ["micromamba", "mamba", "conda"],
    `it fetches ${name}; see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html`,
  );
  return fail(`${name} could not be installed from conda-forge`);
}

/** The folder of a program on the PATH whose `--version` matches. */
function suitableBin(program: string, version: RegExp): string | undefined {
  const found = which(program);
  return found && version.test(output(found, ["--version"])) ? dirname(found) : undefined;
}

export function ccache(): string | undefined {
  const bin = suitableBin("ccache", /version [4-9]/) ?? condaBin("ccache-4", ["ccache=4"]);
  return bin && join(bin, "ccache");
}

export function emscripten(): { bin: string; env: NodeJS.ProcessEnv } {
  const bin =
    suitableBin("emcc", /\) 4\.0\.(9|\d\d)/) ??
    requireConda("emscripten-4.0.9", ["emscripten=4.0.9"]);
  const env: NodeJS.ProcessEnv = { PATH: bin + delimiter + process.env.PATH };
  // conda-forge pairs Emscripten with a Binaryen that is too old for -O2.
  if (existsSync(join(bin, "../conda-meta")))
    env.EM_BINARYEN_ROOT = join(root, "node_modules/binaryen");
  return { bin, env };
}

/** The folder of clang-format and clang-tidy, in the one version whose verdicts CI gives. */
export function clangTools(): string {
  return (
    suitableBin("clang-tidy", /version 22\./) ??
    requireConda("clang-tools-22", ["clang-tools=22.1.0", "clang-22=22.1.0"])
  );
}

export function browser(): string {
  const find = () =>
    process.env.CHROMIUM ??
    which("chromium", "chromium-browser", "google-chrome") ??
    [chromium.executablePath()].find(existsSync);
  if (!find()) {
    step("Installing Chromium");
    if (process.getuid?.() === 0 && which("apt-get")) {
      run("apt-get", ["update"]);
      run("apt-get", ["install", "--yes", "chromium"], { DEBIAN_FRONTEND: "noninteractive" });
    } else {
      run("playwright-core", ["install", "chromium"]);
    }
  }
  return find() ?? fail("Chromium is needed: install it, or set CHROMIUM to its path");
}
