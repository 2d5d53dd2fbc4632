// Calls into an instance of the WASM module.
import instantiate from "./generated/cubetile.js";
import { CubetileError, type ErrorDetails, type VerbName } from "./types.js";

export type Answer = (verb: VerbName, input: unknown) => object;

/** Splits a case into JSON and what JSON cannot hold, which only its top level may have. */
function encode(input: unknown) {
  const blobs: Uint8Array[] = [];
  let progress: unknown;
  const detach = ([key, value]: [string, unknown]) => {
    // A file's text may be far longer than the JSON of a case is allowed to be.
    if (key === "content" && typeof value === "string") value = new TextEncoder().encode(value);
    if (ArrayBuffer.isView(value)) {
      return [
        key,
        blobs.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) - 1,
      ];
    }
    if (typeof value !== "function") return [key, value];
    progress = value;
    return [key, true];
  };
  const isCase = typeof input === "object" && input !== null && !Array.isArray(input);
  try {
    const plain = isCase ? Object.fromEntries(Object.entries(input).map(detach)) : input;
    return { json: JSON.stringify(plain ?? {}, spellNumber) ?? "null", blobs, progress };
  } catch (error) {
    const message = `case: cannot be written as JSON: ${(error as Error).message}`;
    throw new CubetileError({ code: "bad-input", cause: "input.syntax", message });
  }
}

/** JSON would turn NaN into null, which reads as "not given". As text it is refused by name. */
function spellNumber(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

export async function start(module: WebAssembly.Module): Promise<Answer> {
  const engine = await new Promise<Awaited<ReturnType<typeof instantiate>>>((resolve, reject) => {
    instantiate({
      instantiateWasm: (imports, done) =>
        WebAssembly.instantiate(module, imports).then(done, reject),
    }).then(resolve, reject);
  });
  return (verb, input) => {
    const { json, blobs, progress } = encode(input);
    const result = engine.answer(verb, json, blobs, progress);
    if ("error" in result) throw new CubetileError(result.error as ErrorDetails);
    const id = (input as { id?: unknown } | undefined)?.id;
    return id === undefined ? result : { id, ...result };
  };
}
