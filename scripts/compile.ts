// The CMake builds.
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { requireProgram, root, run, step, which } from "./shell.js";
import { ccache, cmake, emscripten } from "./tools.js";

const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());

function configureArguments(folder: string, settings: string[]): string[] {
  const fresh = !existsSync(join(root, folder, "CMakeCache.txt"));
  const cache = ccache();
  // Relative paths let clones in different folders share compiled objects.
  const launcher = ["env", `CCACHE_BASEDIR=${root}`, "CCACHE_NOHASHDIR=1", cache].join(";");
  return [
    ...["-S", ".", "-B", folder, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"],
    ...(fresh && which("ninja") ? ["-G", "Ninja"] : []),
    ...(cache ? [`-DCMAKE_CXX_COMPILER_LAUNCHER=${launcher}`] : []),
    ...settings,
  ];
}

function make(folder: string, targets: string[], env?: NodeJS.ProcessEnv): void {
  run(cmake(), ["--build", folder, "--parallel", jobs, "--target", ...targets], env);
}

export const forDevelopers = ["-DCUBETILE_BUILD_TESTS=ON", "-DCUBETILE_WARNINGS_AS_ERRORS=ON"];

export function configureNative(settings: string[], folder = "build/native"): void {
  step(`Preparing ${folder}`);
  requireProgram(["c++", "g++", "clang++"], "install g++ 12 or later with `apt install g++`");
  run(cmake(), configureArguments(folder, settings));
}

export function compileNative(
  targets: string[],
  settings: string[] = [],
  folder = "build/native",
): void {
  configureNative(settings, folder);
  make(folder, targets);
}

/** Builds with sanitizers in a folder of their own, which it returns. */
export function compileSanitized(
  name: string,
  sanitizers: string,
  targets: string[],
  more: string[] = [],
): string {
  const settings = [
    "-DCUBETILE_BUILD_TESTS=ON",
    `-DCUBETILE_SANITIZE=${sanitizers}`,
    "-DCMAKE_CXX_FLAGS_RELEASE=-O1",
    ...more,
  ];
  compileNative(targets, settings, `build/${name}`);
  return `build/${name}`;
}

export function compileWasm(targets: string[]): void {
  step("Compiling build/wasm (the first time, Emscripten also builds its libraries: some minutes)");
  const { bin, env } = emscripten();
  run(join(bin, "emcmake"), [cmake(), ...configureArguments("build/wasm", [])], env);
  make("build/wasm", targets, env);
}
