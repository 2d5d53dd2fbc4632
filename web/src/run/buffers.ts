// A core's memories after one operation, and the numbers that it has read and written.
import type { BufferContents, ReplayResult, ReplayStep } from "cubetile";
import { css, html, nothing } from "lit";
import { format, scroller, swatch, type Token, type View } from "../kit/index.js";

export const bufferStyles = css`
  .memories { display: grid; grid-template-columns: auto 1fr auto; gap: 5px 10px; align-items: center; }
  .memory { position: relative; height: 24px; border-radius: 3px; background: var(--sunken); }
  .memory > * { position: absolute; top: 0; bottom: 0; }
  .held {
    min-width: 3px;
    border-right: 1px solid var(--bg);
    background: color-mix(in srgb, var(--fill) 24%, var(--bg));
    font: 11px / 24px var(--mono);
    text-indent: 4px;
    white-space: nowrap;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .held.read { box-shadow: inset 0 0 0 2px var(--fill); z-index: 1; }
  .held.written { background: var(--fill); color: var(--bg); z-index: 1; }
  .beyond {
    right: 0;
    z-index: 2;
    border-left: 2px solid var(--bad);
    background: repeating-linear-gradient(135deg, transparent 0 5px, var(--bad) 0 6px);
  }
  .corners { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 340px), 1fr)); gap: 10px 20px; }
  .corners td { padding: 0 3px; border: 0; font: 11px / 1.6 var(--mono); }
`;

const tokens: Record<string, Token> = { A: "a", B: "b", C: "c", bias: "bias" };
const tokenOf = ({ operand }: BufferContents): Token => tokens[operand] ?? "scale";
const hex = (address: number) => `0x${address.toString(16)}`;
const digits = (value: number) =>
  Number.isInteger(value) && Math.abs(value) < 1e7 ? value : value.toPrecision(3);

export function memoryBars(t: View["t"], { memories, contents }: ReplayResult, step: ReplayStep) {
  const isThere = ({ fromEvent, untilEvent }: BufferContents) =>
    fromEvent <= step.event && step.event < (untilEvent ?? Number.POSITIVE_INFINITY);
  const bar = ({ name, bytes }: (typeof memories)[number]) => {
    const held = [...contents.entries()].filter(
      ([, each]) => each.memory === name && isThere(each),
    );
    const end = Math.max(bytes, ...held.map(([, each]) => each.address + each.bytes));
    const share = (length: number) => `${(100 * length) / end}%`;
    const piece = ([index, each]: (typeof held)[number]) => {
      const role = index === step.writes ? "written" : step.reads.includes(index) && "read";
      return html`<div class="held ${role || ""}" title="${each.label}, ${hex(each.address)}, ${format.bytes(each.bytes)}"
        style="left: ${share(each.address)}; width: ${share(each.bytes)}; --fill: var(--${tokenOf(each)})">${each.label}</div>`;
    };
    const label = `${name}: ${held.map(([, each]) => each.label).join(", ") || t("empty", "空")}`;
    return html`<span>${name}</span>
      <div class="memory" role="img" aria-label=${label}>
        ${held.map(piece)} ${end > bytes ? html`<div class="beyond" style="left: ${share(bytes)}"></div>` : nothing}
      </div>
      <span class="num small ${end > bytes ? "bad" : "muted"}">${format.bytes(bytes)}</span>`;
  };
  return html`<div class="memories">${memories.map(bar)}</div>`;
}

export function corners(t: View["t"], { contents }: ReplayResult, step: ReplayStep) {
  const corner = (verb: string, index: number | undefined) => {
    const each = contents[index ?? -1];
    if (!each) return nothing;
    const title = `${verb} ${each.label}`;
    return html`<div class="stack">
      <h3>${swatch(tokenOf(each))}${title} · ${each.memory} ${hex(each.address)}</h3>
      ${scroller(
        `${title} ${each.memory}`,
        html`<table>
          ${each.corner.map((row) => html`<tr>${[...row].map((value) => html`<td class="num">${digits(value)}</td>`)}</tr>`)}
        </table>`,
      )}
    </div>`;
  };
  return html`<div class="corners">
    ${step.reads.map((index) => corner(t("Reads", "读取"), index))} ${corner(t("Writes", "写入"), step.writes)}
  </div>`;
}
