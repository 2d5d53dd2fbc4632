// What all of cubetile's elements have in common. Properties come down and events go up, so a view
// works the same inside the playground and alone on someone else's page.
import type { Case, Cubetile, Language } from "cubetile";
import { type CSSResultGroup, LitElement, type PropertyValues, render } from "lit";
import { property } from "lit/decorators.js";
import { errorNote } from "./controls.js";
import { engine } from "./engine.js";
import { shared } from "./styles.js";
import { theme } from "./theme.js";

/** Words in English and in Simplified Chinese. */
export type Words = readonly [en: string, zh: string];

/** What the pointer or the focus is on, for every view to light up. */
export interface Hover {
  core?: number;
  operand?: "a" | "b" | "c" | "bias" | "scale";
  /** Tiling fields, such as `baseM`. */
  fields?: readonly string[];
  /** An element of C. */
  at?: { row: number; column: number };
}

export interface ViewEvents {
  /** Asks for these parts of the case to be replaced. */
  "cubetile-load": Partial<Case>;
  "cubetile-hover": Hover;
  /** The view's `state` has changed to this. */
  "cubetile-state": object;
  /** Asks for the layout explorer, with this as its state. */
  "cubetile-layout": object;
}

type CustomEvents = { [Name in keyof ViewEvents]: CustomEvent<ViewEvents[Name]> };

declare global {
  interface HTMLElementEventMap extends CustomEvents {}
}

export const languageOf = (tag: string): Language => (/^zh\b/i.test(tag) ? "zh" : "en");

/** An attribute that is no JSON object reads as an empty one, of which the core says what is missing. */
function objectIn(text: string | null): object {
  try {
    return { ...JSON.parse(text ?? "{}") };
  } catch (error) {
    console.error(`cubetile: an attribute is not JSON: ${(error as Error).message}`);
    return {};
  }
}

export class View<State extends object = object> extends LitElement {
  static override styles: CSSResultGroup = [theme, shared];

  @property({ converter: objectIn }) case: Case | undefined;
  /** A language tag. Without one, the browser's language is used. */
  @property({ reflect: true, useDefault: true }) override lang = "";
  @property({ attribute: false }) hover: Hover = {};
  /** What a link to this view restores. It is plain JSON, and a link may hold anything. */
  @property({ converter: objectIn }) state: Partial<State> = {};

  /** The core. It is there from the first `willUpdate` on. */
  protected ct!: Cubetile;

  get language(): Language {
    return languageOf(this.lang || navigator.language);
  }

  readonly t = (en: string, zh: string): string => (this.language === "zh" ? zh : en);

  /** Whether the core's answers about the case need asking for again. */
  protected caseChanged(changed: PropertyValues): boolean {
    return !this.hasUpdated || changed.has("case") || changed.has("lang");
  }

  protected emit<Name extends keyof ViewEvents>(name: Name, detail: ViewEvents[Name]): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  protected setState(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    this.emit("cubetile-state", this.state);
    this.dispatchEvent(new Event("change", { bubbles: true }));
  }

  protected setHover(hover: Hover = {}): void {
    if (JSON.stringify(hover) === JSON.stringify(this.hover)) return;
    this.hover = hover;
    this.emit("cubetile-hover", hover);
  }

  /** Until the core has loaded, the element shows its children. */
  protected override async scheduleUpdate(): Promise<void> {
    if (!this.ct) {
      const placeholder = this.renderRoot.appendChild(document.createElement("slot"));
      try {
        this.ct = await engine();
        placeholder.remove();
      } catch (error) {
        placeholder.remove();
        render(errorNote(error as Error), this.renderRoot);
        return;
      }
    }
    super.scheduleUpdate();
  }
}
