// The page's side of the conversation with worker.ts.
import { CubetileError, type ErrorDetails, type VerbName } from "./types.js";

export interface Call {
  verb: VerbName;
  input: unknown;
  /** The key of the case at which the caller gave a progress function. */
  progressKey: string | undefined;
}

export type Report =
  { result: object } | { error: ErrorDetails } | { crash: unknown } | { done: number };

interface Pending {
  resolve(result: object): void;
  reject(reason: unknown): void;
  progress: ((done: number) => void) | undefined;
}

export class WorkerClient {
  readonly #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  readonly #pending: Pending[] = [];
  #stopped: Error | undefined;

  constructor(module: WebAssembly.Module) {
    this.#worker.onmessage = ({ data }: MessageEvent<Report>) => this.#receive(data);
    this.#worker.onerror = (event) =>
      this.#stop(new Error(`cubetile: the worker failed: ${event.message ?? "it did not load"}`));
    this.#worker.postMessage(module);
  }

  call(verb: VerbName, given: unknown): Promise<object> {
    return new Promise((resolve, reject) => {
      if (this.#stopped) throw this.#stopped;
      const [progressKey, progress] =
        Object.entries(given ?? {}).find(([, value]) => typeof value === "function") ?? [];
      const input = progressKey ? { ...(given as object), [progressKey]: undefined } : given;
      this.#worker.postMessage({ verb, input, progressKey } satisfies Call);
      this.#pending.push({ resolve, reject, progress: progress as Pending["progress"] });
    });
  }

  terminate(): void {
    this.#stop(new DOMException("cubetile: the worker was stopped", "AbortError"));
  }

  #receive(report: Report): void {
    if ("done" in report) this.#pending[0]?.progress?.(report.done);
    else if ("result" in report) this.#pending.shift()?.resolve(report.result);
    else
      this.#pending
        .shift()
        ?.reject("error" in report ? new CubetileError(report.error) : report.crash);
  }

  #stop(reason: Error): void {
    this.#stopped = reason;
    this.#worker.terminate();
    for (const call of this.#pending.splice(0)) call.reject(reason);
  }
}
