// The core, on the page's thread for quick verbs and in workers for slow ones.
import { type Cubetile, CubetileError, type CubetileWorker, load, loadInWorker } from "cubetile";
import type { ReactiveController, ReactiveControllerHost } from "lit";

let loading: Promise<Cubetile> | undefined;

/** The one instance that all elements of a page share. */
export function engine(): Promise<Cubetile> {
  loading ??= load();
  return loading;
}

export type Outcome<T> =
  { value: T; error?: undefined } | { value?: undefined; error: CubetileError };

/** A verb's answer, or the core's reason for giving none. */
export function attempt<T>(ask: () => T): Outcome<T> {
  try {
    return { value: ask() };
  } catch (error) {
    if (error instanceof CubetileError) return { error };
    throw error;
  }
}

/** How long outdated work may go on before restarting the worker is the quicker way. */
const patienceMs = 150;

/** Work in a worker of its own, of which only the latest input counts. */
export class Job<Input, Output> implements ReactiveController {
  /** The last answer. It stays while the next is pending, and after an error. */
  value: Output | undefined;
  error: Error | undefined;
  pending = false;
  /** What the work last passed to `progress`. */
  done = 0;

  #worker: Promise<CubetileWorker> | undefined;
  #wanted: { input: Input } | undefined;
  #busy = false;
  #impatience: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly work: (
      worker: CubetileWorker,
      input: Input,
      progress: (done: number) => void,
    ) => Promise<Output>,
  ) {
    host.addController(this);
  }

  run(input: Input): void {
    this.#wanted = { input };
    this.pending = true;
    this.done = 0;
    this.host.requestUpdate();
    if (this.#busy) this.#impatience ??= setTimeout(() => this.#stopWorker(), patienceMs);
    else void this.#drain();
  }

  /** Stops the work, and forgets the last answer. */
  cancel(): void {
    if (this.#busy) this.#stopWorker();
    this.#wanted = this.value = this.error = undefined;
    this.pending = false;
    this.host.requestUpdate();
  }

  hostConnected(): void {
    if (this.#wanted && !this.#busy) void this.#drain();
  }

  hostDisconnected(): void {
    this.#stopWorker();
  }

  #stopWorker(): void {
    this.#worker?.then((worker) => worker.terminate(), reportError);
    this.#worker = undefined;
  }

  async #drain(): Promise<void> {
    this.#busy = true;
    const wanted = this.#wanted;
    if (wanted) await this.#serve(wanted);
    clearTimeout(this.#impatience);
    this.#impatience = undefined;
    this.#busy = false;
    this.pending = this.#wanted !== undefined;
    this.host.requestUpdate();
    if (this.#wanted && this.#wanted !== wanted) void this.#drain();
  }

  async #serve(wanted: { input: Input }): Promise<void> {
    const progress = (done: number) => {
      if (this.#wanted !== wanted) return;
      this.done = done;
      this.host.requestUpdate();
    };
    try {
      this.#worker ??= loadInWorker();
      const value = await this.work(await this.#worker, wanted.input, progress);
      if (this.#wanted !== wanted) return;
      this.value = value;
      this.error = undefined;
    } catch (error) {
      if ((error as Error).name === "AbortError") return;
      if (!(error instanceof CubetileError)) this.#stopWorker();
      if (this.#wanted !== wanted) return;
      this.error = error as Error;
    }
    this.#wanted = undefined;
  }
}
