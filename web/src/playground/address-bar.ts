import type { ReactiveController, ReactiveControllerHost } from "lit";

/** Continuous edits that follow each other this closely are one step of the history. */
const pauseMs = 700;

/** Keeps the URL's fragment up with the page, so that back and forward undo and redo. */
export class AddressBar implements ReactiveController {
  /** A step that is still being typed or dragged. Browsers limit how often a URL may change. */
  #open: { fragment: string; timer: ReturnType<typeof setTimeout> } | undefined;

  constructor(
    host: ReactiveControllerHost,
    private readonly follow: (fragment: string) => void,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    addEventListener("popstate", this.#navigated);
  }

  hostDisconnected(): void {
    removeEventListener("popstate", this.#navigated);
    this.#drop();
  }

  record(fragment: string, continuous: boolean): void {
    if (!continuous) this.#finish();
    if (!this.#open) {
      if (fragment === location.hash) return;
      history.pushState(null, "", fragment);
    }
    this.#drop();
    if (continuous) this.#open = { fragment, timer: setTimeout(() => this.#finish(), pauseMs) };
  }

  #finish(): void {
    if (this.#open) history.replaceState(null, "", this.#open.fragment);
    this.#drop();
  }

  #drop(): void {
    clearTimeout(this.#open?.timer);
    this.#open = undefined;
  }

  readonly #navigated = (): void => {
    this.#drop();
    this.follow(location.hash);
  };
}
