import type { BufferContent, BufferItem, BufferUse, CoreBuffer } from "cubetile";
import { css, html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { errorNote, format, type Hover, icon, swatch, View } from "../kit/index.js";
import { Analysis } from "./analysis.js";

const operands: Record<BufferContent, NonNullable<Hover["operand"]>> = {
  A: "a",
  B: "b",
  C: "c",
  bias: "bias",
  scaleA: "scale",
  scaleB: "scale",
  dequant: "scale",
};

/** The fields that size each item, in both forms of a tiling, for linking the two on hover. */
const sizedBy: Partial<Record<`${CoreBuffer} ${BufferContent}`, string>> = {
  "L1 A": "baseM baseK stepM stepKa depthA1 m1 k1 l1Buffers",
  "L1 B": "baseN baseK stepN stepKb depthB1 n1 k1 l1Buffers",
  "L1 bias": "baseN isBias n1",
  "L1 scaleA": "baseM baseK depthA1 mxTypePara m1 scaleL1K",
  "L1 scaleB": "baseN baseK depthB1 mxTypePara n1 scaleL1K",
  "L1 dequant": "baseN",
  "L0A A": "baseM baseK dbL0A m0 k0 l0Buffers",
  "L0B B": "baseN baseK dbL0B n0 k0 l0Buffers",
  "L0C C": "baseM baseN dbL0C m0 n0",
  "BT bias": "baseN isBias n0",
};

/** More copies than this are too narrow to tell apart. */
const mostCopiesDrawn = 32;

/** What a case's tiling keeps in L1, L0A, L0B, L0C and the bias table, against their capacity. */
@customElement("cubetile-buffer-bars")
export class BufferBars extends View {
  static override styles = [
    View.styles,
    css`
      :host { container-type: inline-size; }
      .buffers { display: grid; grid-template-columns: repeat(4, 1fr); gap: 8px; }
      .buffers > :first-child { grid-column: 1 / -1; }
      @container (width < 590px) { .buffers { grid-template-columns: 1fr 1fr; } }
      .buffer {
        display: flex;
        flex-direction: column;
        gap: 4px;
        min-width: 0;
        padding: 7px 10px;
        border: 1px solid var(--line);
        border-radius: var(--radius);
      }
      .buffer.over { border-color: var(--bad); }
      .buffer .row { gap: 0 12px; }
      .bar { position: relative; display: flex; height: 14px; border-radius: 3px; background: var(--sunken); }
      .item { display: flex; gap: 1px; min-width: 2px; padding-right: 1px; }
      .copy { display: flex; flex: 1; justify-content: end; border-radius: 2px; background: var(--fill); }
      .padding, .excess {
        background: repeating-linear-gradient(135deg, var(--bg) 0 2px, transparent 2px 5px);
      }
      .excess {
        position: absolute;
        inset: -3px 0;
        border: 2px solid var(--bad);
        border-radius: 0 3px 3px 0;
      }
      .used { color: var(--text); font-weight: 500; }
      .dim { opacity: 0.3; }
    `,
  ];

  override render() {
    if (!this.case) return nothing;
    const { checked, error } = Analysis.of(this.ct, this.case, this.language);
    if (!checked) return errorNote(error);
    return html`<ul class="buffers" aria-label=${this.t("Buffers of one core", "单核缓冲区")}>
      ${checked.buffers.map((use) => this.#buffer(use))}
    </ul>`;
  }

  #buffer({ buffer, usedBytes, capacityBytes, items }: BufferUse) {
    const { t } = this;
    const width = (bytes: number) => `${(100 * bytes) / Math.max(usedBytes, capacityBytes, 1)}%`;
    const over = usedBytes > capacityBytes;
    const excess = format.bytes(Math.max(usedBytes - capacityBytes, 0));
    const share = over
      ? html`<b class="push bad small">${icon("bad")} ${t(`over by ${excess}`, `超出 ${excess}`)}</b>`
      : html`<span class="push">${capacityBytes > 0 ? format.percent(usedBytes / capacityBytes) : nothing}</span>`;
    return html`<li class="buffer ${over ? "over" : ""}" data-buffer=${buffer}>
      <div class="row"><b>${buffer === "BT" ? t("Bias table", "BiasTable") : buffer}</b>${share}</div>
      <div class="bar" aria-hidden="true">
        ${items.map((item) => this.#segment(buffer, item, width(item.bytes)))}
        ${over ? html`<div class="excess" style="left: ${width(capacityBytes)}"></div>` : nothing}
      </div>
      <div class="row small muted">
        <span><b class="used">${format.count(usedBytes)}</b> / ${format.count(capacityBytes)} B</span>
        ${items.map((item) => this.#legend(item))}
      </div>
    </li>`;
  }

  #segment(buffer: CoreBuffer, item: BufferItem, width: string) {
    const operand = operands[item.content];
    const fields = sizedBy[`${buffer} ${item.content}`]?.split(" ") ?? [];
    const padding = `width: ${(100 * item.paddingBytesEach) / item.bytesEach}%`;
    const copy = html`<div class="copy"><div class="padding" style=${padding}></div></div>`;
    return html`<div
      class="item ${this.#isDimmed({ operand, fields }) ? "dim" : ""}"
      style="width: ${width}; --fill: var(--${operand})"
      @pointerenter=${() => this.setHover({ operand, fields })}
      @pointerleave=${() => this.setHover()}
    >
      ${Array.from({ length: item.copies > mostCopiesDrawn ? 1 : item.copies }, () => copy)}
    </div>`;
  }

  #isDimmed({ operand, fields }: Required<Pick<Hover, "operand" | "fields">>): boolean {
    if (this.hover.operand) return this.hover.operand !== operand;
    const sizing = this.hover.fields?.filter((field) =>
      Object.values(sizedBy).some((names) => names.split(" ").includes(field)),
    );
    return Boolean(sizing?.length) && !sizing?.some((field) => fields.includes(field));
  }

  #legend({ content, copies, bytesEach, paddingBytesEach }: BufferItem) {
    const padding = format.count(paddingBytesEach);
    return html`<span>
      ${swatch(operands[content])}${content} ${format.count(copies)} × ${format.count(bytesEach)}
      ${paddingBytesEach > 0 ? this.t(`(${padding} of each is padding)`, `（每份含填充 ${padding}）`) : nothing}
    </span>`;
  }
}
