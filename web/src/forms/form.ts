// What the request's form and the tiling's have in common. A form holds no values: it shows the
// case that it is given, and asks for each edit with a `cubetile-load` event.
import type { Case, CubetileError } from "cubetile";
import { css, html, noChange, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { Directive, directive, type PropertyPart } from "lit/directive.js";
import { live } from "lit/directives/live.js";
import { errorNote, options, textOf, View, type Words } from "../kit/index.js";
import type { Analysis } from "../tiling/analysis.js";
import { type Field, mentions, parse, spell } from "./field.js";
import { isWithin, valueAt, withValue } from "./paths.js";

/** Leaves the text of an input as it was typed, for as long as it means the value. */
const asTyped = directive(
  class extends Directive {
    render(_field: Field, value: unknown): unknown {
      return spell(value);
    }

    override update(part: PropertyPart, [field, value]: [Field, unknown]): unknown {
      const input = part.element as HTMLInputElement;
      if (spell(parse(field, input.value)) !== spell(value)) input.value = spell(value);
      return noChange;
    }
  },
);

const styles = css`
  :host { display: flex; flex-direction: column; }
  .body { display: flex; flex: 1; flex-direction: column; gap: 14px; padding: 12px 14px; }
  .fields { display: grid; grid-template-columns: repeat(var(--across, 3), 1fr); gap: 6px; }
  .field { display: flex; flex-direction: column; gap: 1px; min-width: 0; }
  .field > span { color: var(--muted); font-size: 11px; overflow: hidden; text-overflow: ellipsis; }
  .field.flag { flex-direction: row-reverse; align-items: center; justify-content: start; gap: 3px; }
  .field.flag > span { color: inherit; font-size: 12px; }
  .field.flag { align-self: end; min-height: 26px; }
  .field > :is(select, [type="text"]) { width: 100%; }
  .group { display: flex; flex-direction: column; gap: 6px; }
  .note { font-size: 12px; }
  details { border-top: 1px solid var(--line); }
  details[open] { padding-bottom: 10px; }
  summary { padding: 6px 0; font-weight: 400; }
  summary::marker { color: var(--muted); font-size: 10px; }
  details[open] > summary { font-weight: 600; }
  summary .badge { float: right; color: var(--accent); }
  #meaning {
    position: sticky;
    bottom: 0;
    padding: 8px 14px;
    border-top: 1px solid var(--edge);
    background: var(--bg);
    font-size: 12px;
    pointer-events: none;
  }
  /* Below another form it must take no room, or a click would move what it was aimed at. */
  @container (width < 1240px) {
    #meaning { position: absolute; left: 0; z-index: 1; width: 327px; }
  }
  @container (width < 800px) { #meaning { width: 100%; } }
  input, select { scroll-margin-block: 110px; }
`;

export class Form extends View {
  static override styles = [View.styles, styles];

  /** Why the core cannot read the case. */
  @property({ attribute: false }) error: CubetileError | undefined;
  /** Of the last case that could be read. */
  @property({ attribute: false }) analysis!: Analysis;
  @state() private unfolded: readonly string[] = [];
  @state() protected focused: Field | undefined;

  /** The case in the shape that the fields' paths expect. */
  protected get values(): Case | undefined {
    return this.case;
  }

  protected edit(path: string, value: unknown): void {
    const [part] = path.split(".") as [keyof Case];
    this.emit("cubetile-load", { [part]: withValue(this.values, path, value)?.[part] });
  }

  #isUnreadable({ path }: Field): boolean {
    return this.error?.field !== undefined && isWithin(this.error.field, path);
  }

  /** Whether the field cannot be read, or is blamed by a refusal or a broken rule. */
  protected isAtFault(field: Field): boolean {
    const { error, errors } = this.analysis;
    const blamed = error?.field ? [error.field] : errors.flatMap(({ fields }) => fields);
    return this.#isUnreadable(field) || mentions(blamed, field);
  }

  /** The error, if it is about one of these fields. */
  protected errorIn(fields: readonly Field[]) {
    return fields.some((field) => this.#isUnreadable(field)) ? errorNote(this.error) : nothing;
  }

  protected focusOn(field: Field | undefined): void {
    this.focused = field;
  }

  /** A control alone. `name` is what assistive technology calls it. */
  protected control(field: Field, name = field.label) {
    const invalid = this.isAtFault(field);
    const { path, kind, fallback } = field;
    const value = valueAt(this.values, path);
    const focus = (event: Event) => this.focusOn(event.type === "focus" ? field : undefined);
    const set = (chosen: unknown) =>
      this.edit(path, chosen === fallback && !field.required ? undefined : chosen);

    if (kind === "flag") {
      const checked = Boolean(value ?? fallback);
      return html`<input type="checkbox" aria-label=${name} aria-describedby="meaning"
        .checked=${live(checked)} @change=${() => set(!checked)} @focus=${focus} @blur=${focus} />`;
    }
    if (typeof kind !== "string") {
      const unset = fallback === undefined && !field.required ? [["", "–"] as const] : [];
      return html`<select aria-label=${name} aria-describedby="meaning" aria-invalid=${invalid}
        @change=${(event: Event) => set(parse(field, textOf(event)))} @focus=${focus} @blur=${focus}>
        ${options([...unset, ...kind], spell(value ?? fallback))}
      </select>`;
    }
    return html`<input type="text" autocomplete="off" spellcheck="false"
      inputmode=${kind === "integer" ? "numeric" : "text"} placeholder=${spell(fallback)}
      aria-label=${name} aria-describedby="meaning" aria-invalid=${invalid}
      .value=${asTyped(field, value)} @focus=${focus} @blur=${focus}
      @input=${(event: Event) => this.edit(path, parse(field, textOf(event)))}
      @keydown=${(event: KeyboardEvent) => this.#nudge(event, field, value ?? fallback)} />`;
  }

  protected field(field: Field) {
    return html`<label class="field ${field.kind === "flag" ? "flag" : ""}">
      <span>${field.label}</span>${this.control(field)}
    </label>`;
  }

  protected grid(fields: readonly Field[], across = 3) {
    return html`<div class="fields" style="--across: ${across}">
        ${fields.map((field) => this.field(field))}
      </div>
      ${this.errorIn(fields)}`;
  }

  /** A section that says how many of its fields are set, and is drawn only while it is open. */
  protected fold(title: Words, setCount: number, content: () => unknown) {
    const [key] = title;
    const badge = html`<span class="badge">${this.t(`${setCount} set`, `已设 ${setCount} 项`)}</span>`;
    const toggle = ({ newState }: ToggleEvent) => {
      const others = this.unfolded.filter((other) => other !== key);
      this.unfolded = newState === "open" ? [...others, key] : others;
    };
    return html`<details @toggle=${toggle}>
      <summary>${this.t(...title)} ${setCount > 0 ? badge : nothing}</summary>
      <div class="group">${this.unfolded.includes(key) ? content() : nothing}</div>
    </details>`;
  }

  /** What the field in focus means, always in the same place. */
  protected meaning(more: unknown = nothing) {
    const field = this.focused;
    return html`<p id="meaning" ?hidden=${!field}>
      <b class="mono">${field?.label}</b> ${field && this.t(...field.meaning)} ${more}
    </p>`;
  }

  /** Up and down add a step. With Shift they double and halve. */
  #nudge(event: KeyboardEvent, { path, step = 1 }: Field, value: unknown): void {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction || typeof value !== "number") return;
    event.preventDefault();
    const next = event.shiftKey ? Math.round(value * 2 ** direction) : value + direction * step;
    if (next >= 0) this.edit(path, next);
  }
}
