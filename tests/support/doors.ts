import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { root } from "../../scripts/shell.js";

export const nativeCli = [join(root, "build/native/bin/cubetile")];
export const nodeCli = [process.execPath, join(root, "dist/bin.js")];

export function cli(args: string[], { input = "", program = nativeCli, cwd = root } = {}) {
  const [command, ...before] = program;
  const options = { input, cwd, encoding: "utf8", maxBuffer: 2 ** 30, timeout: 120_000 } as const;
  return spawnSync(command, [...before, ...args], options);
}

export const dataPath = (name: string) => join(root, "tests/data", name);

export const jsonLines = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const dataLines = (name: string) => jsonLines(readFileSync(dataPath(name), "utf8"));

/** The CLI's `--jsonl` results for some cases. */
export function cliResults(verb: string, cases: unknown[], program = nativeCli) {
  const input = cases.map((each) => JSON.stringify(each)).join("\n");
  return jsonLines(cli([verb, "--jsonl"], { input, program }).stdout);
}

/** What the npm entry answers, in the form of the CLI's JSON. */
export function asJson(call, input) {
  try {
    const plain = (_, value) =>
      ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
    return JSON.parse(JSON.stringify(call(input), plain));
  } catch (error) {
    const { code, message, cause, field, column } = error;
    if (!code) throw error;
    return JSON.parse(
      JSON.stringify({ id: input?.id, error: { code, message, cause, field, column } }),
    );
  }
}

/** A new instance of the npm entry, and the memory that it keeps to itself. */
export async function loadWatchingMemory() {
  const { load } = await import("../../dist/index.js");
  const { instantiate } = WebAssembly;
  let memory: WebAssembly.Memory;
  WebAssembly.instantiate = async (module, imports) => {
    const instance = await instantiate(module, imports);
    memory = Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory);
    return instance;
  };
  const ct = await load();
  WebAssembly.instantiate = instantiate;
  return { ct, memory };
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "cubetile-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const fp16Request = (m: number, n: number, k: number, chip = "ascend910b1") => ({
  chip,
  m,
  n,
  k,
  a: { dtype: "fp16" },
  b: { dtype: "fp16" },
  c: { dtype: "fp16" },
});
