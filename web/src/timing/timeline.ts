import type { Request, TimelineEvent, VerbInput } from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, state } from "lit/decorators.js";
import {
  download,
  errorNote,
  format,
  icon,
  Job,
  note,
  type Point,
  Surface,
  select,
  swatch,
  View,
} from "../kit/index.js";
import {
  drawLanes,
  eventNear,
  laneAt,
  laneMargin,
  type Selection,
  sameEvent,
  showsEvents,
} from "./lanes.js";
import { unitNames, units } from "./units.js";

export interface TimelineState {
  /** A core's number, or "all". The slowest is shown by default. */
  core: string;
}

const mostCoresShown = 64;
const eventsInView = 3000;
const eventsInTrace = 100_000;
const leastSpanUs = 0.05;
const clickZoom = 8;

/** Each core's pipes over time. Only the operations in view are ever produced. */
@customElement("cubetile-timeline")
export class Timeline extends View<TimelineState> {
  static override styles = [
    View.styles,
    css`
      .details { display: flex; gap: 14px; align-items: center; min-height: 92px; padding: 10px 12px; border-radius: var(--radius); background: var(--panel); }
      .details > p { flex: 1; text-align: center; }
      .details > div { flex: 1; }
      svg.c { flex: none; width: 84px; height: 72px; overflow: visible; }
      svg.c rect { vector-effect: non-scaling-stroke; }
    `,
  ];

  @state() private selection: Selection | undefined;

  readonly #view = new Job(this, async (worker, input: VerbInput<"timeline">) => {
    if (!this.state.core) return worker.timeline(input);
    const { usedCores } = await worker.timeline({ ...input, mostEvents: 0, bins: 0 });
    return worker.timeline({ ...input, cores: this.#chosenCores(usedCores) });
  });

  readonly #trace = new Job(this, async (worker, input: VerbInput<"timeline">) => {
    const { chromeTrace = "", cores } = await worker.timeline(input);
    download("cubetile-trace.json", chromeTrace);
    return Math.min(...cores.map(({ cutAtUs }) => cutAtUs ?? Infinity));
  });

  readonly #surface: Surface = new Surface(this, {
    extent: () => ({
      x: this.#view.value?.coreMaxUs ?? 1,
      y: (this.#view.value?.cores.length ?? 1) * unitNames.length,
    }),
    margin: laneMargin,
    leastSpan: { x: leastSpanUs },
    draw: (paint) => this.#view.value && drawLanes(paint, this.#view.value, this.selection),
    moved: () => this.#ask(),
    click: (at) => this.#click(at),
    step: (by) => this.#step(by),
  });

  #chosenCores(usedCores: number): number[] {
    const all = Array.from({ length: usedCores }, (_, core) => core);
    return this.state.core === "all"
      ? all.slice(0, mostCoresShown)
      : all.filter((core) => String(core) === this.state.core);
  }

  #window(): VerbInput<"timeline"> | undefined {
    const { from, to, zoomed } = this.#surface.x;
    return (
      this.case && { ...this.case, lang: this.language, ...(zoomed && { fromUs: from, toUs: to }) }
    );
  }

  #ask(): void {
    const input = this.#window();
    if (input) this.#view.run({ ...input, mostEvents: eventsInView, allOrNone: true, bins: 300 });
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (this.caseChanged(changed)) {
      this.selection = undefined;
      this.#trace.cancel();
      this.#surface.zoom(0);
    } else if (changed.has("state") && changed.get("state")?.core !== this.state.core) this.#ask();
  }

  #select(selection: Selection | undefined): void {
    if (!selection) return;
    this.selection = selection;
    const [row, column] = selection.event.origin;
    this.setHover({ core: selection.core, at: { row, column } });
  }

  #click(at: Point): void {
    const result = this.#view.value;
    const core = result && laneAt(result, at.y).core;
    if (!core) return;
    if (showsEvents(core)) this.#select(eventNear(result, at));
    else this.#surface.zoom(clickZoom, { x: this.#surface.x.pixel(at.x), y: 0 });
  }

  /** Left and right go along a lane; up and down go to the nearest operation of the next lane. */
  #step(by: Point): void {
    const result = this.#view.value;
    if (!result) return;
    const index = result.cores.findIndex(({ core }) => core === this.selection?.core);
    const core = result.cores[index];
    const from = this.selection?.event;
    if (!core || !from) {
      this.#select(eventNear(result, { x: this.#surface.x.from, y: 0 }));
    } else if (by.y !== 0) {
      const lane = index * unitNames.length + unitNames.indexOf(from.unit);
      this.#select(eventNear(result, { x: from.startUs, y: lane + by.y }));
    } else {
      const lane = core.events.filter(({ unit }) => unit === from.unit);
      const event = lane[lane.findIndex((each) => sameEvent(each, from)) + by.x];
      this.#select(event && { core: core.core, event });
    }
  }

  #saveTrace(): void {
    const input = this.#window();
    const cores = this.#view.value?.cores.map(({ core }) => core);
    if (input) this.#trace.run({ ...input, cores, chromeTrace: true, mostEvents: eventsInTrace });
  }

  #details({ core, event }: Selection, { m, n }: Request) {
    const { t } = this;
    const [row, column, depth] = event.origin;
    const [height, width, length] = event.extent;
    const range = (axis: string, first: number, count: number) =>
      `${axis} ${first}–${first + count - 1}`;
    const actions: Record<string, string> = {
      copy: t("copies", "搬运"),
      load: t("loads", "装载"),
      multiply: t("multiplies into", "乘加到"),
      store: t("stores", "写出"),
    };
    return html`<svg class="c" viewBox="0 0 ${n} ${m}" role="img" aria-label=${t("Its place in C", "它在 C 中的位置")}>
        <rect width=${n} height=${m} fill="var(--bg)" stroke="var(--edge)" />
        <rect x=${column} y=${row} width=${width} height=${height} fill="var(--c)" stroke="var(--c)" stroke-width="2" />
      </svg>
      <div>
        <b>${t(`Core ${core}`, `核 ${core}`)}: ${event.unit} ${actions[event.action]} ${event.cargo}</b>
        <p class="muted">
          ${[range("M", row, height), range("N", column, width), range("K", depth, length)].join(", ")} ·
          ${event.bytes > 0 ? `${format.bytes(event.bytes)} · ` : nothing}${format.time(event.endUs - event.startUs)}
        </p>
        <p>${this.#waitOf(event)}</p>
      </div>`;
  }

  #waitOf({ wait }: TimelineEvent): string {
    if (!wait) return this.t("It starts as soon as its unit is free.", "单元一空闲它就开始。");
    const time = format.time(wait.us);
    return this.t(`It ${wait.reason}, for ${time}.`, `${wait.reason}，共 ${time}。`);
  }

  #traceNote() {
    const cutAtUs = this.#trace.value ?? Infinity;
    if (cutAtUs === Infinity) return nothing;
    const [end, most] = [format.time(cutAtUs), format.count(eventsInTrace)];
    return note(
      "warn",
      this.t(
        `The trace stops at ${end}, as it holds ${most} operations at most. Zoom in to save a later part.`,
        `trace 最多容纳 ${most} 个操作，到 ${end} 为止。放大后可导出后面的部分。`,
      ),
    );
  }

  override render() {
    const { t } = this;
    const result = this.#view.value;
    const shown = result?.cores.length ?? 1;
    const choices = [
      ["", t("Slowest", "最慢的核")],
      ["all", t("All", "全部")],
      ...Array.from({ length: result?.usedCores ?? 0 }, (_, core) => String(core)),
    ] as const;
    const hint = result?.cores.every(showsEvents)
      ? t(
          "Select an operation to see its tile of C and what it waits for. W and S zoom; A and D pan.",
          "选择一个操作，查看它在 C 中的位置和它在等待什么。W、S 缩放，A、D 平移。",
        )
      : t(
          "Bars show how busy each unit is. Click, or press W, to zoom in to single operations.",
          "柱高表示各单元的忙碌程度。点击或按 W 放大，查看单个操作。",
        );
    return html`<div class="stack" aria-busy=${this.#view.pending}>
      <div class="row">
        ${select(t("Core", "核"), choices, this.state.core ?? "", (core) => this.setState({ core }))}
        ${shown > 1 ? unitNames.map((unit) => html`<span class="small">${swatch(units[unit].token)}${unit}</span>`) : nothing}
        <button class="push" ?disabled=${!result || this.#trace.pending} @click=${this.#saveTrace}>
          ${icon("export")} ${t("Trace for Perfetto", "导出 Perfetto trace")}
        </button>
      </div>
      ${errorNote(this.#view.error ?? this.#trace.error)} ${this.#traceNote()}
      <div style="--height: ${laneMargin.top + Math.max(150, 25 * shown)}px">
        ${this.#surface.render(t("Timeline of the pipes", "流水线时间轴"))}
      </div>
      <div class="details" role="status">
        ${this.selection && this.case ? this.#details(this.selection, this.case.request) : html`<p class="muted">${hint}</p>`}
      </div>
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "cubetile-timeline": Timeline;
  }
}
