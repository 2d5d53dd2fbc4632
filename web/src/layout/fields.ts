import { css, html } from "lit";
import { live } from "lit/directives/live.js";
import { textOf } from "../kit/index.js";

export const fieldStyles = css`
  input.number { width: 6.5em; font-family: var(--mono); font-size: 12px; }
`;

/** A short field for a whole number. What is typed is passed on as it is, for the core to judge. */
export const numberField = (
  label: string,
  text: string,
  set: (text: string) => void,
  invalid = false,
) =>
  html`<label class="labelled">
    <span>${label}</span>
    <input class="number" inputmode="numeric" autocomplete="off" aria-invalid=${invalid} .value=${live(text)}
      @input=${(event: Event) => set(textOf(event))} />
  </label>`;

/** The number that a text spells, in decimal or as 0x...; other text is left for the core to refuse. */
export const numberOf = (text: string) =>
  (text.trim() && !Number.isNaN(Number(text)) ? Number(text) : text) as number;
