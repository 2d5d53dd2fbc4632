import type { ReactiveController, ReactiveControllerHost } from "lit";

/** Edits that follow each other this closely are one step of the history. */
const pauseMs = 400;

/** Keeps the URL's fragment up with the page, so that back and forward undo and redo. */
export class AddressBar implements ReactiveController {
  #waiting: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    host: ReactiveControllerHost,
    private readonly open: (fragment: string) => void,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    addEventListener("popstate", this.#follow);
  }

  hostDisconnected(): void {
    removeEventListener("popstate", this.#follow);
    clearTimeout(this.#timer);
  }

  /** Typing is recorded once it pauses; anything else is a step of its own, at once. */
  record(fragment: string, { typing }: { typing: boolean }): void {
    if (!typing) this.#flush();
    this.#waiting = fragment;
    clearTimeout(this.#timer);
    if (typing) this.#timer = setTimeout(() => this.#flush(), pauseMs);
    else this.#flush();
  }

  #flush(): void {
    if (this.#waiting && this.#waiting !== location.hash)
      history.pushState(null, "", this.#waiting);
    this.#waiting = undefined;
  }

  readonly #follow = (): void => {
    this.#waiting = undefined;
    this.open(location.hash);
  };
}
