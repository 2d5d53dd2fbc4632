// What wasm/module.cpp exports, through Emscripten's generated loader.
declare module "*/generated/cubetile.js" {
  export default function instantiate(hooks: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<{
    answer(verb: string, json: string, blobs: Uint8Array[], progress: unknown): object;
  }>;
}
