// A worker's whole script. Its first message is the compiled module; each later one is a call.
import { type Answer, start } from "./engine.js";
import { CubetileError } from "./types.js";
import type { Call, Report } from "./worker-client.js";

function report(message: Report, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

async function serve(engine: Promise<Answer>, { verb, input, progressKey }: Call): Promise<void> {
  const progress = (done: number) => report({ done });
  try {
    const answer = await engine;
    const result = answer(
      verb,
      progressKey ? { ...(input as object), [progressKey]: progress } : input,
    );
    const arrays = Object.values(result).filter(ArrayBuffer.isView);
    report(
      { result },
      arrays.map((array) => array.buffer),
    );
  } catch (error) {
    // Cloning an error drops its own fields, and spreading one drops its message.
    report(
      error instanceof CubetileError
        ? { error: { ...error, message: error.message } }
        : { crash: error },
    );
  }
}

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const engine = start(module);
  self.onmessage = ({ data }: MessageEvent<Call>) => serve(engine, data);
};
