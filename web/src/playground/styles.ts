// Three columns that read from left to right: the problem, its tiling, and what comes of them.
// With less room the two forms share a column, and on a phone everything does, with the
// picture ahead of the long list of fields.
import { css } from "lit";

export const styles = css`
  :host { container-type: inline-size; position: relative; height: 720px; background: var(--bg); }
  .app { display: flex; flex-direction: column; height: 100%; }

  .masthead {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 4px;
    padding: 6px 10px 6px 14px;
    border-bottom: 1px solid var(--line);
  }
  .brand { display: flex; align-items: center; gap: 8px; margin-right: 14px; font-size: 16px; font-weight: 700; }
  .brand svg { width: 18px; height: 18px; }
  .stories { display: flex; flex: 1 1 0; align-items: center; gap: 6px; min-width: 0; overflow-x: auto; font-size: 12px; scrollbar-width: none; }
  .stories > * { flex: none; }
  .stories button { border-color: var(--line); border-radius: 13px; outline-offset: -2px; }
  .tools { display: flex; margin-left: auto; }
  .tools button { padding-inline: 8px; }
  .notice { padding: 12px 16px 0; }
  .notice .row { flex-wrap: nowrap; align-items: start; justify-content: space-between; }
  .notice button { flex: none; margin: -3px -6px; }

  .work { display: flex; flex: 1; min-height: 0; }
  .forms { display: flex; flex: none; background: var(--panel); }
  .column { overflow-y: auto; border-right: 1px solid var(--line); scrollbar-width: thin; }
  .column > * { min-height: 100%; }
  .column:first-child { width: 304px; }
  .column:last-child { width: 336px; }

  .results { display: flex; flex: 1; flex-direction: column; min-width: 0; }
  [role="tablist"] { display: flex; flex: none; padding: 0 8px; overflow-x: auto; box-shadow: inset 0 -1px var(--line); }
  [role="tab"] {
    flex: none;
    height: 38px;
    padding: 0 11px;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--muted);
    outline-offset: -3px;
  }
  [role="tab"][aria-selected="true"] { color: var(--text); font-weight: 650; box-shadow: inset 0 -2px var(--accent); }
  [role="tabpanel"] {
    container-type: size;
    position: relative;
    flex: 1;
    padding: 14px 16px;
    overflow-y: auto;
    outline-offset: -2px;
  }

  .dropping::after {
    content: attr(data-drop);
    position: absolute;
    inset: 8px;
    z-index: 3;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: color-mix(in srgb, var(--bg) 88%, transparent);
    font-size: 18px;
    pointer-events: none;
  }

  dialog {
    width: min(720px, 100vw - 20px);
    max-width: none;
    margin-top: 8vh;
    padding: 14px 16px 16px;
    border: 1px solid var(--edge);
    border-radius: 10px;
    background: var(--bg);
    color: inherit;
    box-shadow: 0 16px 48px #0004;
  }
  dialog::backdrop { background: #0005; }
  dialog h2 { flex: 1; font-size: 15px; }
  dialog input { flex: 1; }
  dialog th { white-space: nowrap; }

  @container (width < 1240px) {
    .forms { display: block; width: 328px; overflow-y: auto; border-right: 1px solid var(--line); }
    .forms .column { width: auto; overflow: visible; border-right: 0; }
    .column:last-child { border-top: 1px solid var(--line); }
    .column > * { min-height: 0; }
    .tools > :first-child span { display: none; }
  }
  @container (width < 800px) {
    .app { display: block; overflow-y: auto; }
    .brand { margin-right: 0; }
    .stories { flex-basis: 100%; order: 1; }
    .tools span { display: none; }
    cubetile-verdict-bar { position: sticky; top: 0; z-index: 2; }
    .work { flex-direction: column; }
    .forms { display: contents; }
    .column:last-child { order: 1; }
    .results { flex: none; }
    .column { border-bottom: 1px solid var(--line); background: var(--panel); }
    [role="tabpanel"] { container-type: inline-size; flex: none; padding: 14px; overflow: visible; }
  }
`;
