import type { ReactiveController, ReactiveElement } from "lit";

interface Takers {
  content(content: string | File): void;
  /** Says whether the key meant anything. */
  key(key: string): boolean;
}

const isInText = (event: Event) => {
  const [target] = event.composedPath();
  return (
    target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])")
  );
};

/** The pastes, drops and keys that no control has taken: the page's, or else only the host's own. */
export class Intake implements ReactiveController {
  /** A file is being dragged over. */
  dropping = false;
  /** The last thing that the user did was to type in a control. */
  typing = false;

  #listening: AbortController | undefined;

  constructor(
    private readonly host: ReactiveElement & { standalone: boolean },
    private readonly take: Takers,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const scope = this.host.standalone ? document.documentElement : this.host;
    scope.addEventListener("paste", this.#paste, { signal });
    scope.addEventListener("dragover", this.#drag, { signal });
    scope.addEventListener("dragleave", () => this.#setDropping(false), { signal });
    scope.addEventListener("drop", this.#drop, { signal });
    scope.addEventListener("keydown", this.#key, { signal });
    for (const type of ["keydown", "input", "change", "click"]) {
      scope.addEventListener(type, this.#noteTyping, { signal, capture: true });
    }
  }

  hostDisconnected(): void {
    this.#listening?.abort();
  }

  #setDropping(dropping: boolean): void {
    if (dropping !== this.dropping) this.host.requestUpdate();
    this.dropping = dropping;
  }

  #offer(event: Event, data: DataTransfer | null): void {
    const content = data?.files[0] ?? data?.getData("text");
    if (!content || event.defaultPrevented || !this.host.hasUpdated) return;
    event.preventDefault();
    this.take.content(content);
  }

  readonly #noteTyping = (event: Event): void => {
    const [target] = event.composedPath();
    this.typing = target instanceof HTMLInputElement && target.type === "text";
  };

  /** Several lines can be no value for a one-line control, so they are imported even from there. */
  readonly #paste = (event: ClipboardEvent): void => {
    const isLong = event.clipboardData?.getData("text").trim().includes("\n");
    const inOneLine = event.composedPath()[0] instanceof HTMLInputElement;
    if (!isInText(event) || (isLong && inOneLine)) this.#offer(event, event.clipboardData);
  };

  readonly #drag = (event: DragEvent): void => {
    const isFile = event.dataTransfer?.types.includes("Files") ?? false;
    if (!isFile && isInText(event)) return;
    this.#setDropping(!event.defaultPrevented);
    event.preventDefault();
  };

  readonly #drop = (event: DragEvent): void => {
    this.#setDropping(false);
    if (event.dataTransfer?.files.length || !isInText(event))
      this.#offer(event, event.dataTransfer);
  };

  readonly #key = (event: KeyboardEvent): void => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isInText(event))
      return;
    if (this.take.key(event.key)) event.preventDefault();
  };
}
