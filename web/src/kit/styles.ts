// The shared look of plain HTML, and the few classes from which views are composed.
import { css } from "lit";

const elements = css`
  *, ::before, ::after { box-sizing: border-box; }
  [hidden] { display: none !important; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
  h1, h2, h3, p, ul, ol, dl, dd, pre, figure { margin: 0; }
  h2 { font-size: 14px; font-weight: 650; }
  h3 { font-size: 12px; font-weight: 600; color: var(--muted); }
  ul { padding: 0; list-style: none; }
  a { color: var(--accent); }
  code, pre, kbd, textarea, .mono { font-family: var(--mono); font-size: 12px; }
  pre { padding: 10px 12px; border-radius: var(--radius); background: var(--panel); overflow: auto; }
  kbd { padding: 0 5px; border: 1px solid var(--edge); border-radius: 4px; }
  summary { cursor: pointer; font-weight: 600; padding: 4px 0; }
  fieldset { margin: 0; padding: 0; border: 0; min-width: 0; }
  progress, input { accent-color: var(--accent); }

  button, select, input { font: inherit; }
  button, select, textarea, input:not([type="checkbox"], [type="radio"], [type="range"]) {
    min-width: 0;
    min-height: 26px;
    padding: 2px 8px;
    border: 1px solid var(--edge);
    border-radius: var(--radius);
    background: var(--bg);
    color: inherit;
  }
  select { padding-inline: 4px; }
  ::placeholder { color: var(--muted); font-style: italic; opacity: 1; }
  button { padding-inline: 10px; cursor: pointer; }
  button:hover:enabled { background: var(--sunken); }
  :disabled { opacity: 0.55; cursor: default; }
  button.primary, button.primary:hover:enabled {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--bg);
    font-weight: 600;
  }
  button.link { min-height: 24px; padding: 0 4px; border: 0; background: none; color: var(--accent); }
  button.quiet { border-color: transparent; background: none; }
  [aria-invalid="true"] { border-color: var(--bad) !important; box-shadow: inset 3px 0 var(--bad); }

  table { width: 100%; border-collapse: collapse; }
  th, td { padding: 4px 8px; border-bottom: 1px solid var(--line); text-align: left; }
  th { font-weight: 500; }
  thead th { color: var(--muted); font-size: 12px; white-space: nowrap; }
  tbody tr:hover, tr.current { background: var(--panel); }
`;

const classes = css`
  .stack { display: flex; flex-direction: column; gap: 8px; min-width: 0; }
  .sections { display: flex; flex-direction: column; gap: 22px; min-width: 0; }
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 340px), 1fr));
    gap: 22px 28px;
    align-items: start;
  }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 10px; }
  .push { margin-left: auto; }
  .scroll { overflow: auto; }
  .num { text-align: right; white-space: nowrap; }
  .muted { color: var(--muted); }
  .small { font-size: 12px; }
  .good { color: var(--good); }
  .warn { color: var(--warn); }
  .bad { color: var(--bad); }
  .stale { filter: saturate(0.35); }
  .labelled { display: inline-flex; align-items: center; gap: 6px; }
  .labelled > span { color: var(--muted); white-space: nowrap; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .empty { padding: 32px 16px; color: var(--muted); text-align: center; }

  .segments { display: inline-flex; padding: 2px; border-radius: var(--radius); background: var(--sunken); }
  .segments button { flex: auto; min-height: 24px; border: 0; background: none; color: var(--muted); }
  .segments button[aria-pressed="true"] {
    background: var(--bg);
    color: var(--text);
    font-weight: 600;
    box-shadow: 0 0 0 1px var(--line);
  }

  .stats { display: flex; flex-wrap: wrap; gap: 8px clamp(14px, 4vw, 28px); }
  .stats dt { color: var(--muted); font-size: 12px; }
  .stats dd { font-size: 16px; font-weight: 600; }
  .stats small { color: var(--muted); font-size: 12px; font-weight: 400; }

  .badge {
    padding: 0 7px;
    border-radius: 9px;
    background: color-mix(in srgb, currentColor 9%, var(--bg));
    font-size: 12px;
    font-weight: 600;
    white-space: nowrap;
  }
  .swatch {
    display: inline-block;
    width: 10px;
    height: 10px;
    margin-right: 5px;
    border-radius: 2px;
    background: var(--fill);
    vertical-align: -1px;
  }
  .note {
    --tone: var(--accent);
    display: flex;
    gap: 8px;
    padding: 6px 10px;
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--tone) 8%, var(--bg));
    color: var(--text);
    overflow-wrap: anywhere;
  }
  .note.good { --tone: var(--good); }
  .note.warn { --tone: var(--warn); }
  .note.bad { --tone: var(--bad); }
  .note > .icon { margin-top: 2px; color: var(--tone); }
  .note > div { flex: 1; min-width: 0; }
  .icon {
    flex: none;
    width: 15px;
    height: 15px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.6;
    stroke-linecap: round;
    stroke-linejoin: round;
    vertical-align: -3px;
  }

  .surface { position: relative; height: var(--height, 320px); }
  .surface canvas { position: absolute; width: 100%; height: 100%; touch-action: pan-y; }
  /* How a drawing learns which scheme is in force. */
  .surface canvas { caret-color: light-dark(#000, #fff); }
  .surface canvas.zoomed { cursor: grab; touch-action: none; }
  .surface i { position: absolute; visibility: hidden; transition: color 1ms; }
  .zoom { position: absolute; right: 6px; bottom: 6px; display: flex; gap: 2px; opacity: 0; }
  .zoom button { width: 26px; padding: 0; }
  .surface:is(:hover, :focus-within) .zoom { opacity: 1; }
  @media (hover: none) { .zoom { opacity: 1; } }
`;

export const shared = [elements, classes];
