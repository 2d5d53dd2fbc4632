// The colours and type of every view. A page restyles a token `--x` by setting `--cubetile-x`.
// Light or dark follows the inherited `color-scheme`, which the `theme` attribute overrides.
import { css, unsafeCSS } from "lit";

/** Light and dark values. All but the surfaces and lines are legible as text on any surface. */
const colors = {
  bg: ["#ffffff", "#14171c"],
  panel: ["#f6f7f9", "#1a1e25"],
  sunken: ["#eceef2", "#242a33"],
  line: ["#dfe3e9", "#2e353f"],
  edge: ["#b4bcc8", "#4d5766"],
  text: ["#1a202a", "#e4e8ee"],
  muted: ["#586273", "#9ea8b7"],
  accent: ["#2456c9", "#86adff"],
  good: ["#116d3e", "#5fcf93"],
  warn: ["#875300", "#e8b455"],
  bad: ["#bb2231", "#ff8f95"],
  // What is stored.
  a: ["#1566b8", "#69b3f7"],
  b: ["#a84d08", "#f5a25d"],
  c: ["#0b7061", "#4fcdb7"],
  bias: ["#7d45c0", "#c39df5"],
  scale: ["#ad2f78", "#f291c5"],
  // The pipes.
  mte2: ["#4453c4", "#9aa5f7"],
  mte1: ["#0a6d88", "#5cc6e4"],
  cube: ["#3f7014", "#9bd064"],
  fixpipe: ["#9a3fa5", "#dc9be4"],
  scalar: ["#636059", "#b3afa6"],
  vector: ["#7c6200", "#d9bd4e"],
} as const;

export type Token = keyof typeof colors;

/** Golden-angle hues keep neighbouring cores apart, however many there are. */
const goldenAngle = 137.508;

/** A core's fill, on which `--text` is legible. Hues nearly repeat after 8, so lightness varies too. */
export function coreFill(core: number, dark: boolean): string {
  const lightness = (dark ? 0.37 : 0.82) + 0.045 * (core % 3);
  return `oklch(${lightness} 0.06 ${(250 + core * goldenAngle) % 360})`;
}

/** `coreFill` for a style attribute. */
export const coreColor = (core: number) =>
  `light-dark(${coreFill(core, false)}, ${coreFill(core, true)})`;

const tokens = Object.entries(colors).map(
  ([name, [light, dark]]) => `--${name}: var(--cubetile-${name}, light-dark(${light}, ${dark}));`,
);

export const theme = css`
  :host {
    ${unsafeCSS(tokens.join(""))}
    --font: var(--cubetile-font, -apple-system, "Segoe UI", Roboto, Arial, "PingFang SC", "Microsoft YaHei", sans-serif);
    --mono: var(--cubetile-mono, ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace);
    --radius: var(--cubetile-radius, 6px);
    display: block;
    min-width: 0;
    color: var(--text);
    font: 13px / 1.45 var(--font);
    font-variant-numeric: tabular-nums;
  }
  :host([hidden]) { display: none; }
  :host([theme="light"]) { color-scheme: light; }
  :host([theme="dark"]) { color-scheme: dark; }
`;
