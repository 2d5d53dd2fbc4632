// A worker's whole script. Its first message is the compiled module; each later one is a call.
import { type Answer, start } from "./engine.js";
import { CubetileError } from "./types.js";
import type { Call, Report } from "./worker-client.js";

function report(message: Report, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** A file is read here, so that the page never holds or copies its bytes. */
function withFileRead(input: unknown): unknown {
  const { content } = Object(input);
  if (!(content instanceof Blob)) return input;
  const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(content));
  return { ...(input as object), content: bytes };
}

async function serve(engine: Promise<Answer>, { verb, input, progressKey }: Call): Promise<void> {
  const progress = (done: number) => report({ done });
  try {
    const answer = await engine;
    const given = progressKey ? { ...(input as object), [progressKey]: progress } : input;
    const result = answer(verb, withFileRead(given));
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
