// Small pieces of markup that look and behave the same in every view.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Token } from "./theme.js";

const circle = "M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13";
const iconPaths = {
  good: `${circle}M5.2 8.2l2 2l3.6-4`,
  warn: "M8 2L1.5 13.5h13zM8 6.5v3M8 11.5v.1",
  bad: "M5.3 1.5h5.4l3.8 3.8v5.4l-3.8 3.8H5.3l-3.8-3.8V5.3zM6 6l4 4M10 6l-4 4",
  info: `${circle}M8 7.5v3.5M8 5v.1`,
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  close: "M4 4l8 8M12 4l-8 8",
  import: "M8 2v8M5 7l3 3l3-3M2.5 10.5v3h11v-3",
  export: "M8 10V2M5 5l3-3l3 3M2.5 10.5v3h11v-3",
  link: "M6.5 9.5l3-3M7 4.5l1.3-1.3a3.1 3.1 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.3 1.3a3.1 3.1 0 0 1-4.5-4.5L4.5 7",
  theme: `${circle}v13M10.3 2.2v11.6M12.5 3.6v8.8`,
  help: `${circle}M6.2 6.3a1.8 1.8 0 1 1 2.7 1.6c-.6.3-.9.7-.9 1.3M8 11.3v.1`,
};

export const icon = (name: keyof typeof iconPaths) =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${iconPaths[name]} /></svg>`;

/** Each tone has an icon of its own, so that colour is never the only signal. */
export type Tone = "good" | "warn" | "bad" | "info";

export const note = (tone: Tone, content: unknown) =>
  html`<div class="note ${tone}">${icon(tone)}<div>${content}</div></div>`;

export const errorNote = (error: Error | undefined) =>
  error ? html`<div role="alert">${note("bad", error.message)}</div>` : nothing;

export const swatch = (token: Token) =>
  html`<span class="swatch" style="--fill: var(--${token})"></span>`;

export type Stat = readonly [label: string, value: unknown, detail?: unknown];

/** A row of headline figures. */
export const stats = (figures: readonly Stat[]) =>
  html`<dl class="stats">
    ${figures.map(
      ([label, value, detail]) =>
        html`<div><dt>${label}</dt><dd>${value} <small>${detail}</small></dd></div>`,
    )}
  </dl>`;

/** A value, or a value and what to call it. */
export type Choice<T extends string> = T | readonly [value: T, label: string];

const labelled = <T extends string>(choice: Choice<T>) =>
  typeof choice === "string" ? ([choice, choice] as const) : choice;

export const options = <T extends string>(choices: readonly Choice<T>[], chosen: T | undefined) =>
  choices
    .map(labelled)
    .map(
      ([value, label]) =>
        html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`,
    );

/** The text of the control at which an event happened. */
export const textOf = (event: Event) => (event.target as HTMLInputElement).value;

export const select = <T extends string>(
  label: string,
  choices: readonly Choice<T>[],
  chosen: T | undefined,
  choose: (value: T) => void,
): TemplateResult =>
  html`<label class="labelled">
    <span>${label}</span>
    <select aria-label=${label} @change=${(event: Event) => choose(textOf(event) as T)}>
      ${options(choices, chosen)}
    </select>
  </label>`;

/** A choice among a few, all in sight. */
export const segments = <T extends string>(
  label: string,
  choices: readonly Choice<T>[],
  chosen: T | undefined,
  choose: (value: T) => void,
): TemplateResult =>
  html`<div class="segments" role="group" aria-label=${label}>
    ${choices
      .map(labelled)
      .map(
        ([value, text]) =>
          html`<button aria-pressed=${value === chosen} @click=${() => choose(value)}>${text}</button>`,
      )}
  </div>`;

export const checkbox = (label: string, checked: boolean, set: (checked: boolean) => void) =>
  html`<label class="labelled">
    <input type="checkbox" .checked=${live(checked)} @change=${() => set(!checked)} />${label}
  </label>`;

export const iconButton = (name: keyof typeof iconPaths, label: string, press: () => void) =>
  html`<button class="quiet" aria-label=${label} title=${label} @click=${press}>${icon(name)}</button>`;

/** A titled part of a view. */
export const region = (title: string, content: unknown) =>
  html`<section class="stack" aria-label=${title}><h2>${title}</h2>${content}</section>`;

/** Holds a wide table, which then scrolls by pointer and by keyboard. */
export const scroller = (label: string, content: unknown) =>
  html`<div class="scroll" role="group" tabindex="0" aria-label=${label}>${content}</div>`;
