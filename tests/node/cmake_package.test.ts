// The C++ library, used from outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, which } from "../../scripts/shell.js";
import { clangTools } from "../../scripts/tools.js";
import { scratchFolder } from "../support/doors.js";

const cwd = scratchFolder();
const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: "utf8" });
const example = join(root, "native/example");

run("cmake", "--install", join(root, "build/native"), "--prefix", "installed");
renameSync(join(cwd, "installed"), join(cwd, "moved"));

const compilers = { gcc: "g++", clang: which("clang++") ?? join(clangTools(), "clang++-22") };
for (const [name, compiler] of Object.entries(compilers)) {
  test(`${name} builds the example against the moved package`, () => {
    const settings = [`-DCMAKE_CXX_COMPILER=${compiler}`, `-DCMAKE_PREFIX_PATH=${cwd}/moved`];
    run("cmake", "-S", example, "-B", name, "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror", ...settings);
    run("cmake", "--build", name);
    assert.match(run(join(cwd, name, "example")), /128 x 256 x 64\n.*computes A \* B\n.*\d+ us/);
  });

  test(`${name} names the rule that a compile-time tiling breaks`, () => {
    const source = readFileSync(join(example, "example.cpp"), "utf8");
    const input = source.replace(".baseM = 128", ".baseM = 256");
    const flags = ["-std=c++20", "-fsyntax-only", "-Imoved/include", "-xc++", "-"];
    assert.match(
      spawnSync(compiler, flags, { cwd, input, encoding: "utf8" }).stderr,
      /l0c-capacity/,
    );
  });
}

test("FetchContent gives the same target, and only the library", () => {
  const fetched = `include(FetchContent)
    FetchContent_Declare(cubetile GIT_REPOSITORY "file://${root}" GIT_TAG HEAD)
    FetchContent_MakeAvailable(cubetile)`;
  const project = readFileSync(join(example, "CMakeLists.txt"), "utf8")
    .replace("find_package(cubetile REQUIRED)", fetched)
    .replace("example.cpp", join(example, "example.cpp"));
  writeFileSync(join(cwd, "CMakeLists.txt"), project);
  run("cmake", "-S", ".", "-B", "fetched", "-G", "Unix Makefiles");
  assert.doesNotMatch(
    run("cmake", "--build", "fetched", "--target", "help"),
    /cubetile_cli|_tests/,
  );
});
