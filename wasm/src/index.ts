import { start } from "./engine.js";
import { verbNames } from "./generated/verbs.js";
import type { Cubetile, CubetileWorker, VerbName } from "./types.js";
import { WorkerClient } from "./worker-client.js";

export type * from "./generated/verbs.js";
export { runAcross } from "./run-across.js";
export * from "./types.js";

export interface LoadOptions {
  /** Where `cubetile.wasm` is, if a bundler has moved it out of reach. */
  wasmUrl?: string | URL;
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

async function bytesAt(url: string): Promise<BufferSource> {
  if (url.startsWith("file:"))
    return process.getBuiltinModule("node:fs").readFileSync(new URL(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cubetile: cannot fetch ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

/** Compiles once for all instances and workers; a failure is tried again at the next call. */
function compile({ wasmUrl }: LoadOptions): Promise<WebAssembly.Module> {
  const url = String(wasmUrl ?? new URL("./cubetile.wasm", import.meta.url));
  const module = compiled.get(url) ?? bytesAt(url).then((bytes) => WebAssembly.compile(bytes));
  compiled.set(url, module);
  module.catch(() => compiled.delete(url));
  return module;
}

function methods(answer: (verb: VerbName, input: unknown) => unknown) {
  return Object.fromEntries(
    verbNames.map((verb) => [verb, (input: unknown) => answer(verb, input)]),
  );
}

/** Loads cubetile, in Node or a browser. */
export async function load(options: LoadOptions = {}): Promise<Cubetile> {
  return methods(await start(await compile(options))) as Cubetile;
}

/** Loads cubetile in a web worker, so that long jobs leave the page free. */
export async function loadInWorker(options: LoadOptions = {}): Promise<CubetileWorker> {
  const client = new WorkerClient(await compile(options));
  const verbs = methods((verb, input) => client.call(verb, input));
  return { ...verbs, terminate: () => client.terminate() } as CubetileWorker;
}
