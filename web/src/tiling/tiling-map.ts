import type { BlocksResult } from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property } from "lit/decorators.js";
import {
  attempt,
  checkbox,
  errorNote,
  format,
  type Point,
  Surface,
  textOf,
  View,
} from "../kit/index.js";
import { Analysis } from "./analysis.js";
import { drawK, kRows } from "./k-drawing.js";
import { areaOf, type Block, blocksIn, drawLoad, drawMap } from "./map-drawing.js";

interface MapState {
  /** Whether to draw the order of the blocks. Unless set, it is drawn where it matters. */
  order: boolean;
  slice: number;
}

const axisMargin = { left: 48, top: 20 };
const fractalSide = 16;
const cornerBlocks = 32;

/** The core lists a huge grid only in part. */
const isListedInPart = ({ grid, listedGrid }: BlocksResult) =>
  listedGrid[0] < grid[0] || listedGrid[1] < grid[1];

const span = (first: number, length: number) => `${first}–${first + length - 1}`;

/** C by core, block and tile, and under it the load of each core and the cuts along K. */
@customElement("cubetile-tiling-map")
export class TilingMap extends View<MapState> {
  static override styles = [
    View.styles,
    css`
      .map { --height: var(--cubetile-map-height, 300px); }
      .load { --height: 42px; position: relative; }
      .load > span { position: absolute; top: 6px; color: var(--muted); font-size: 11px; }
      .along-k { --height: 26px; }
      .along-k p { margin-left: 48px; }
      .stack { gap: 6px; }
      .readout { min-height: 18px; }
      .hatched { --fill: repeating-linear-gradient(135deg, var(--muted) 0 1px, var(--sunken) 1px 4px); }
      [type="number"] { width: 64px; }
    `,
  ];

  /** The picture alone, without its controls and captions. */
  @property({ type: Boolean }) compact = false;

  #map: BlocksResult | undefined;
  #error: Error | undefined;
  #blocks: Block[] = [];

  readonly #picture: Surface = new Surface(this, {
    margin: axisMargin,
    leastSpan: { x: fractalSide, y: fractalSide },
    extent: () => ({ x: this.#map?.shape[1] ?? 1, y: this.#map?.shape[0] ?? 1 }),
    draw: (paint) => {
      if (!this.#map) return;
      const { hover } = this;
      drawMap(paint, {
        map: this.#map,
        blocks: this.#blocks,
        hover,
        picked: this.#picked,
        showOrder: this.#showsOrder,
      });
    },
    point: (at) => this.#pick(at && this.#blockAt(at.y, at.x)),
    step: (by) => this.#step(by),
    moved: () => this.#follow(),
  });

  readonly #load: Surface = new Surface(this, {
    margin: { left: axisMargin.left, bottom: 14 },
    extent: () => ({ x: this.#cores, y: 1 }),
    draw: (paint) => this.#map && drawLoad(paint, this.#map, this.hover),
    point: (at) => this.setHover(at && { core: Math.floor(at.x) }),
    step: ({ x }) =>
      this.setHover({ core: ((this.hover.core ?? -x) + x + this.#cores) % this.#cores }),
  });

  readonly #alongK: Surface = new Surface(this, {
    margin: { left: axisMargin.left },
    extent: () => ({ x: this.#map?.shape[2] ?? 1, y: kRows.length }),
    draw: (paint) => {
      const block = this.#picked ?? this.#blocks[0];
      if (this.#map && block) drawK(paint, this.#map, block, this.hover);
    },
    point: (at) => this.setHover(at && { operand: kRows[Math.floor(at.y)] }),
  });

  get #cores(): number {
    return this.#map?.load.blocks.length ?? 1;
  }

  get #slice(): number {
    const { slice = 0 } = this.state;
    return Number.isInteger(slice) && slice > 0 && slice < (this.#map?.grid[2] ?? 0) ? slice : 0;
  }

  get #showsOrder(): boolean {
    return Boolean(
      this.state.order ?? (this.#map && ("l1" in this.#map.tiling || this.#map.waves > 1)),
    );
  }

  get #picked(): Block | undefined {
    const { at } = this.hover;
    return at && this.#blockAt(at.row, at.column);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.caseChanged(changed) && !changed.has("state")) return;
    const mapped = this.case && Analysis.of(this.ct, this.case, this.language).mapped;
    this.#error = mapped?.error;
    if (!mapped?.value) return;
    if (changed.has("case")) this.#frame(mapped.value);
    this.#map = mapped.value;
    this.#blocks = blocksIn(mapped.value, this.#slice);
    this.#follow();
  }

  /** A huge grid opens on a corner that can be made out, and the next small one whole again. */
  #frame(map: BlocksResult): void {
    if (!isListedInPart(map) && !(this.#map && isListedInPart(this.#map))) return;
    const { x, y } = this.#picture;
    for (const [scale, axis] of [
      [y, 0],
      [x, 1],
    ] as const) {
      scale.extent = map.shape[axis];
      scale.show(0, isListedInPart(map) ? cornerBlocks * map.block[axis] : scale.extent);
    }
  }

  /** Asks for the part of a huge grid that shows. */
  #follow(): void {
    const map = this.#map;
    if (!map || !this.case || map.listedGrid.join() === map.grid.join()) return;
    const { x, y } = this.#picture;
    const first = (shown: number, axis: 0 | 1) =>
      Math.floor((shown * map.shape[axis]) / map.block[axis]);
    const firstBlock = [
      first(y.from / y.extent, 0),
      first(x.from / x.extent, 1),
      this.#slice,
    ] as const;
    if (firstBlock.join() === map.firstBlock.join()) return;
    const shown = Analysis.of(this.ct, this.case, this.language).case;
    const part = attempt(() =>
      this.ct.blocks({ ...shown, firstBlock: [...firstBlock], lang: this.language }),
    );
    this.#map = part.value ?? map;
    this.#blocks = blocksIn(this.#map, this.#slice);
  }

  #blockAt(row: number, column: number): Block | undefined {
    return this.#blocks.find((block) => {
      const area = areaOf(block);
      const within = (at: number, first: number, length: number) =>
        at >= first && at < first + length;
      return within(row, area.row, area.m) && within(column, area.column, area.n);
    });
  }

  #pick(block: Block | undefined): void {
    const area = block && areaOf(block);
    this.setHover(area && { core: block?.core, at: { row: area.row, column: area.column } });
  }

  #step(by: Point): void {
    const from = this.#picked && areaOf(this.#picked);
    const beyond = (first: number, length: number, way: number) =>
      way > 0 ? Math.ceil(first + length) : first + way;
    const block = from
      ? this.#blockAt(beyond(from.row, from.m, by.y), beyond(from.column, from.n, by.x))
      : this.#blocks[0];
    if (!block) return;
    this.#picture.x.reveal(block.column, block.column + block.n);
    this.#picture.y.reveal(block.row, block.row + block.m);
    this.#pick(block);
  }

  override render() {
    const { t } = this;
    const map = this.#map;
    if (!map) return errorNote(this.#error);
    return html`<div class="stack">
      ${errorNote(this.#error)}
      <div class="map ${this.#error ? "stale" : ""}" @focusout=${() => this.setHover()}>
        ${this.#picture.render(`${t("C by core.", "按核着色的 C。")} ${map.summary}`)}
      </div>
      <div class="load" @focusout=${() => this.setHover()}>
        <span>${t("Load", "负载")}</span>
        ${this.#load.render(t(`The load of each core; ${map.idleCores} are idle`, `各核负载，${map.idleCores} 个核空闲`))}
      </div>
      ${this.compact ? nothing : html`${this.#caption(map)} ${this.#kStrip(map)}`}
    </div>`;
  }

  #kStrip({ chunkK: { a, b }, tile }: BlocksResult) {
    const text = this.t(
      `A block's way along K: copies to L1 of ${a} (A) and ${b} (B), in tiles of ${tile[2]}.`,
      `一个块沿 K 的过程：每次向 L1 搬入 ${a}（A）和 ${b}（B），基本块长 ${tile[2]}。`,
    );
    return html`<div class="along-k">
      ${this.#alongK.render(text)}
      <p class="small muted" aria-hidden="true">${text}</p>
    </div>`;
  }

  #caption(map: BlocksResult) {
    const { t } = this;
    const slices = html`<label class="labelled">
      <span>${t("Slice of K", "K 分片")}</span>
      <input type="number" min="0" max=${map.grid[2] - 1} .value=${`${this.#slice}`}
        @change=${(event: Event) => this.setState({ slice: Number(textOf(event)) })} />
    </label>`;
    return html`<div class="row small">
      <p class="readout" role="status">${this.#readout(map)}</p>
      <span class="push"></span>
      ${map.grid[2] > 1 ? slices : nothing}
      <span class="muted"><span class="swatch hatched"></span>${t("tail", "尾块")}</span>
      ${checkbox(t("Order", "顺序"), this.#showsOrder, (order) => this.setState({ order }))}
    </div>`;
  }

  #readout(map: BlocksResult) {
    const { t } = this;
    const { core } = this.hover;
    const block = this.#picked;
    if (block) {
      const { number, wave, row, column, firstK, m, n, k } = block;
      return html`<b>${t(`Core ${block.core}, block #${number}`, `核 ${block.core}，块 #${number}`)}</b>
        · ${t(`wave ${wave + 1}`, `第 ${wave + 1} 轮`)} · ${format.shape(m, n, k)} ·
        <span class="muted">M ${span(row, m)}, N ${span(column, n)}, K ${span(firstK, k)}</span>`;
    }
    const blocks = core === undefined ? undefined : map.load.blocks[core];
    if (core !== undefined && blocks !== undefined) {
      const work = format.count(map.load.multiplyAdds[core] ?? 0);
      const load = t(
        `${format.plural(blocks, "block")}, ${work} multiply-adds`,
        `${blocks} 个块，${work} 次乘加`,
      );
      return html`<b>${t("Core", "核")} ${core}</b> · ${blocks === 0 ? t("idle", "空闲") : load}`;
    }
    return html`<span class="muted">${
      isListedInPart(map)
        ? t(
            "Too many blocks to colour at once: drag to see the rest.",
            "块数过多，无法一次全部着色；可拖动查看其余部分。",
          )
        : t(
            "Each block of C shows its core. Thin lines are base tiles.",
            "C 的每个块标有所属的核，细线为基本块。",
          )
    }</span>`;
  }
}
