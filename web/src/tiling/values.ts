// Named values, as a list that fills its width.
import { css, html } from "lit";

/** `{a: {dtype: "fp16"}}` as `["a.dtype", "fp16"]`. */
export const leaves = (value: unknown, path = ""): [name: string, text: string][] =>
  value instanceof Object && !Array.isArray(value)
    ? Object.entries(value).flatMap(([key, inner]) => leaves(inner, path ? `${path}.${key}` : key))
    : value === undefined
      ? []
      : [[path, Array.isArray(value) ? value.join(", ") : `${value}`]];

export const valueListStyles = css`
  .values { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 164px), 1fr)); gap: 0 20px; }
  .values div { display: flex; justify-content: space-between; gap: 8px; }
  .values dt { flex: none; color: var(--muted); }
  .values dd { min-width: 0; overflow-wrap: anywhere; text-align: right; }
`;

export const valueList = (values: ReturnType<typeof leaves>) =>
  html`<dl class="values mono">
    ${values.map(([name, text]) => html`<div><dt>${name}</dt><dd>${text}</dd></div>`)}
  </dl>`;
