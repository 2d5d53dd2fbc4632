import type { BlocksResult, FollowedMatrix } from "cubetile";
import { css, html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { format, note, type Stat, stats, View } from "../kit/index.js";
import { Analysis } from "./analysis.js";
import "./buffer-bars.js";
import "./tiling-map.js";

/** How evenly the blocks are spread, in figures. */
export function balanceFigures(map: BlocksResult, t: View["t"]): Stat[] {
  const cores = map.load.blocks.length;
  const grid = format.shape(...map.grid.slice(0, map.grid[2] > 1 ? 3 : 2));
  const lastWave = t(
    `the last on ${format.plural(map.lastWaveCores, "core")}`,
    `末轮 ${map.lastWaveCores} 个核`,
  );
  return [
    [t("Blocks", "块数"), format.count(map.count), `(${grid})`],
    [t("Waves", "轮数"), format.count(map.waves), map.waves > 1 ? lastWave : undefined],
    [t("Idle cores", "空闲核"), map.idleCores, t(`of ${cores}`, `共 ${cores} 个`)],
    [t("Balance", "均衡度"), format.percent(map.balance), t("mean / max", "平均 / 最忙")],
  ];
}

/** The first screen: how C is shared out, and what one core holds. */
@customElement("cubetile-tiling-view")
export class TilingView extends View {
  static override styles = [
    View.styles,
    css`
      cubetile-tiling-map { --cubetile-map-height: clamp(200px, 100cqh - 394px, 75cqw); }
      .sections { gap: 14px; }
    `,
  ];

  override render() {
    if (!this.case) return nothing;
    const { t, hover } = this;
    const { mapped, checked } = Analysis.of(this.ct, this.case, this.language);
    const map = mapped.value;
    return html`<div class="sections">
      <section class="stack">
        <h2 class="unseen">${t("C across the cores", "C 在各核间的划分")}</h2>
        ${map && stats(balanceFigures(map, t))}
        ${map?.splitPrice ? note("info", map.splitPrice) : nothing}
        <cubetile-tiling-map .case=${this.case} lang=${this.language} .hover=${hover} .state=${this.state}>
        </cubetile-tiling-map>
      </section>
      <section class="stack" ?hidden=${!checked}>
        <div class="row">
          <h2>${t("Buffers of one core", "单核缓冲区")}</h2>
          ${checked?.valid ? this.#layoutLinks() : nothing}
        </div>
        <cubetile-buffer-bars .case=${this.case} lang=${this.language} .hover=${hover}></cubetile-buffer-bars>
      </section>
    </div>`;
  }

  #layoutLinks() {
    const { t } = this;
    const link = (follow: FollowedMatrix) =>
      html`<button class="link" @click=${() => this.emit("cubetile-layout", { follow })}>
        ${t(`Layouts of ${follow}`, `${follow} 的布局`)}
      </button>`;
    return html`<span class="push small">${link("A")} ${link("B")} ${link("C")}</span>`;
  }
}
