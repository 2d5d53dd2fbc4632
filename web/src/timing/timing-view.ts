import type { Case, DataPath, SimulateResult } from "cubetile";
import { html, nothing, type PropertyValues } from "lit";
import { customElement } from "lit/decorators.js";
import { plotMargin, unitSquare } from "../charts/axes.js";
import { meterStyles, meters } from "../charts/meters.js";
import {
  attempt,
  errorNote,
  format,
  note,
  type Outcome,
  region,
  Surface,
  stats,
  swatch,
  type Token,
  View,
  type Words,
} from "../kit/index.js";
import "./comparison.js";
import { drawCoreLoad } from "./core-load.js";
import { drawRoofline } from "./roofline.js";
import "./timeline.js";
import type { TimelineState } from "./timeline.js";
import { unitNames, units } from "./units.js";

interface TimingState extends TimelineState {
  /** A tiling kept for comparison. */
  kept: Case["tiling"];
}

const paths: Record<DataPath, [Token, ...Words]> = {
  "HBM to L2": ["scalar", "HBM → L2", "HBM → L2"],
  "A to L1": ["a", "A → L1", "A → L1"],
  "B to L1": ["b", "B → L1", "B → L1"],
  "other to L1": ["bias", "Bias, scales → L1", "bias、scale → L1"],
  "L1 to L0": ["mte1", "L1 → L0", "L1 → L0"],
  "L0C to GM": ["c", "L0C → GM", "L0C → GM"],
  "L2 to HBM": ["scalar", "L2 → HBM", "L2 → HBM"],
};

const caption = (content: unknown) => html`<p class="muted small">${content}</p>`;

/** How long the tiling takes, and why. */
@customElement("cubetile-timing-view")
export class TimingView extends View<TimingState> {
  static override styles = [View.styles, meterStyles];

  #outcome: Outcome<SimulateResult> | undefined;

  readonly #roofline = new Surface(this, {
    extent: unitSquare,
    margin: plotMargin,
    draw: (paint) =>
      this.#outcome?.value && drawRoofline(paint, this.#outcome.value.roofline, this.t),
  });

  readonly #load = new Surface(this, {
    extent: () => ({ x: this.#coreCount(), y: 1 }),
    margin: plotMargin,
    draw: (paint) =>
      this.#outcome?.value && drawCoreLoad(paint, this.#outcome.value, this.hover.core, this.t),
    point: (at) => this.setHover(at && { core: Math.floor(at.x) }),
    click: (at) => this.setState({ core: String(Math.floor(at.x)) }),
  });

  #coreCount(): number {
    const { load = [], idleCores = 1 } = this.#outcome?.value ?? {};
    return load.reduce((count, { cores }) => count + cores.length, idleCores);
  }

  protected override willUpdate(changed: PropertyValues): void {
    const given = this.case;
    if (given && this.caseChanged(changed)) {
      this.#outcome = attempt(() => this.ct.simulate({ ...given, lang: this.language }));
    }
  }

  #summary(result: SimulateResult) {
    const { t } = this;
    const { band } = result.accuracy;
    return html`<div class="stack">
      ${stats([
        [
          t("Modelled time", "估算耗时"),
          format.time(result.us),
          band
            ? `${format.time(band.lowUs)} – ${format.time(band.highUs)}`
            : t("uncalibrated", "未校准"),
        ],
        [t("Throughput", "吞吐"), format.rounded(result.roofline.teraOps), "TOP/s"],
        [t("Of the roofline", "占 roofline"), format.percent(result.roofline.efficiency)],
        [t("L2 hits", "L2 命中率"), format.percent(result.memory.l2HitRate)],
      ])}
      ${result.valid ? nothing : note("bad", t("This tiling is invalid. It is timed as the kernel would run it.", "此 tiling 不合法，这里按 kernel 实际执行的方式计时。"))}
      ${note("info", result.bottleneck)}
      ${result.notes.length > 0 ? note("warn", html`<ul>${result.notes.map((line) => html`<li>${line}</li>`)}</ul>`) : nothing}
      ${caption([this.#assumptions(result), " ", result.accuracy.note])}
    </div>`;
  }

  #assumptions({ memory: { hbmGBps, l2GBps, cache } }: SimulateResult): string {
    const [hbm, l2] = [hbmGBps, l2GBps].map((rate) => `${format.rounded(rate / 1000)} TB/s`);
    return this.t(
      `Assumes HBM at ${hbm} and L2 at ${l2}, with the cache ${cache}.`,
      `假定 HBM 带宽 ${hbm}、L2 带宽 ${l2}，缓存状态为 ${cache}。`,
    );
  }

  #pipes({ pipes, ratios }: SimulateResult) {
    return meters(
      unitNames.map((unit) => {
        const { token, time, ratio } = units[unit];
        return {
          label: html`${unit} <code class="muted">${ratio}</code>`,
          share: ratios[ratio],
          fill: `var(--${token})`,
          value: format.percent(ratios[ratio]),
          detail: format.time(pipes[time]),
        };
      }),
    );
  }

  #traffic({ traffic }: SimulateResult) {
    const mostBytes = Math.max(...traffic.map(({ bytes }) => bytes));
    return meters(
      traffic
        .filter(({ bytes }) => bytes > 0)
        .map(({ path, bytes, onceBytes, exact }) => {
          const [token, ...words] = paths[path];
          return {
            label: this.t(...words),
            share: bytes / mostBytes,
            fill: `var(--${token})`,
            value: (exact ? "" : "≈ ") + format.bytes(bytes),
            detail: onceBytes > 0 ? `${format.rounded(bytes / onceBytes)}×` : "",
          };
        }),
    );
  }

  #comparison({ tiling }: SimulateResult) {
    const { t } = this;
    const { kept } = this.state;
    return html`<div class="row">
        <button @click=${() => this.setState({ kept: tiling })}>${t("Keep this tiling to compare with", "保留此 tiling 用于对比")}</button>
        ${kept ? html`<button @click=${() => this.setState({ kept: undefined })}>${t("Compare with the vendor's", "与厂商的对比")}</button>` : nothing}
      </div>
      <cubetile-comparison .case=${this.case} .other=${kept} lang=${this.language} label=${kept ? t("kept", "已保留") : t("the vendor's", "厂商")}></cubetile-comparison>`;
  }

  readonly #keepTimelineState = (event: HTMLElementEventMap["cubetile-state"]): void => {
    event.stopPropagation();
    this.setState(event.detail);
  };

  override render() {
    const { t } = this;
    const result = this.#outcome?.value;
    if (!result) return errorNote(this.#outcome?.error);
    const chart = (surface: Surface, label: string) =>
      html`<div style="--height: 210px">${surface.render(label)}</div>`;
    const slowest = format.time(result.coreMaxUs);
    const loadLabel = t(
      `The slowest core takes ${slowest}; ${result.idleCores} are idle`,
      `最慢的核耗时 ${slowest}；${result.idleCores} 个核空闲`,
    );
    const loadKey = t(
      "The cube's busy time. Click a core for its timeline.",
      "Cube 的忙碌时间。点击某个核可查看它的时间轴。",
    );
    const trafficKey = t(
      "Exact unless marked ≈; × is how often each byte goes that way.",
      "除标有 ≈ 的以外均为精确值；× 表示每个字节经过该通路的次数。",
    );
    return html`<div class="sections">
      ${this.#summary(result)}
      <div class="columns">
        ${region(t("Busy time of each pipe", "各流水的忙碌时间"), [this.#pipes(result), caption(t("Estimated means over the cores, under the profiler's names.", "各核平均的估算值，名称与 profiler 一致。"))])}
        ${region(t("Traffic by path", "各通路的数据量"), [this.#traffic(result), caption(trafficKey)])}
      </div>
      ${region(
        t("Timeline", "时间轴"),
        html`<cubetile-timeline .case=${this.case} .state=${this.state} lang=${this.language} @cubetile-state=${this.#keepTimelineState}></cubetile-timeline>`,
      )}
      <div class="columns">
        ${region(t("Load by core", "各核负载"), [chart(this.#load, loadLabel), caption(html`${swatch("cube")}${loadKey}`)])}
        ${region("Roofline", chart(this.#roofline, `Roofline: ${format.percent(result.roofline.efficiency)}`))}
      </div>
      ${region(t("Side by side", "并排对比"), this.#comparison(result))}
    </div>`;
  }
}
