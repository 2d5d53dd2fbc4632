// Labelled horizontal bars.
import { css, html } from "lit";

export interface Meter {
  label: unknown;
  share: number;
  /** A CSS colour. */
  fill: string;
  value: string;
  detail?: string;
}

export const meterStyles = css`
  .meters { display: grid; grid-template-columns: auto 1fr auto auto; gap: 5px 10px; align-items: center; }
  .meters > li { display: contents; }
  .track { min-width: 40px; height: 10px; border-radius: 3px; background: var(--sunken); }
  .track > i { display: block; height: 100%; border-radius: inherit; }
`;

export const track = (share: number, fill: string) =>
  html`<div class="track"><i style="width: ${100 * Math.min(share, 1)}%; background: ${fill}"></i></div>`;

export const meters = (rows: Meter[]) =>
  html`<ul class="meters">
    ${rows.map(
      ({ label, share, fill, value, detail }) =>
        html`<li>
          <span>${label}</span>${track(share, fill)}<span class="num">${value}</span>
          <span class="num muted small">${detail}</span>
        </li>`,
    )}
  </ul>`;
