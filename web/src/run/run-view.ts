import {
  type Case,
  type CubetileError,
  type CubetileWorker,
  type ElementOfC,
  loadInWorker,
  type OutputComparison,
  type RunFault,
  type RunResult,
  runAcross,
} from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import {
  attempt,
  errorNote,
  format,
  Job,
  note,
  type Outcome,
  pickFile,
  region,
  segments,
  stats,
  View,
} from "../kit/index.js";
import { arrayTable, fileChip } from "./arrays.js";
import "./error-map.js";
import { type Files, fileAt, inputOf, outputName, type Subject } from "./inputs.js";
import "./stepper.js";
import type { Place, Stepper } from "./stepper.js";

export interface RunState {
  seed: number;
}

/** A problem of up to this many multiply-adds takes under a second, and runs unasked. */
const mostWorkUnasked = 2 ** 31;
/** A worker is worth starting for so many multiply-adds. */
const workForEachWorker = 2 ** 29;
/** The parts of a larger C would not fit in the worker that joins them. */
const mostSharedElements = 2 ** 25;
const mostWorkers = 8;
const mostFaultsShown = 4;

const workOf = ({ request: { m, n, k } }: Case) => m * n * k + 64 * (m * n + m * k + k * n);

function workersFor(given: Case): number {
  if (given.request.m * given.request.n > mostSharedElements) return 1;
  return Math.min(
    mostWorkers,
    navigator.hardwareConcurrency,
    Math.ceil(workOf(given) / workForEachWorker),
  );
}

async function runOn(
  worker: CubetileWorker,
  subject: Subject,
  valid: boolean,
  progress: (done: number) => void,
) {
  const input = await inputOf(subject);
  const length = valid ? workersFor(subject.case) - 1 : 0;
  const helpers = await Promise.all(Array.from({ length }, () => loadInWorker()));
  try {
    const wanted = {
      unchecked: !valid,
      keepInputs: true,
      keepOutputs: true,
      errorMap: true,
      progress,
    };
    return { subject, result: await runAcross([worker, ...helpers], { ...input, ...wanted }) };
  } finally {
    for (const helper of helpers) helper.terminate();
  }
}

/** Runs the tiling on real numbers, and explains where a result is wrong. */
@customElement("cubetile-run-view")
export class RunView extends View<RunState> {
  static override styles = [
    View.styles,
    css`
      input[type="number"] { width: 7em; }
      progress { flex: 1; max-width: 260px; }
      td, th { padding-inline: 4px; white-space: nowrap; }
      .file { overflow-wrap: anywhere; }
    `,
  ];

  @state() private files: Files = {};
  @state() private output: "simulated" | "device" = "device";
  /** Where the user has sent the stepper, until the next result. */
  @state() private place: Place | undefined;

  @query("cubetile-stepper") private stepper!: Stepper;

  /** The arrays and the limits, which the core tells without running anything. */
  #outline: Outcome<RunResult> | undefined;
  #start: Place = { core: 0, event: 0 };
  #shown: object | undefined;
  readonly #run = new Job(this, (worker, [subject, valid]: [Subject, boolean], progress) =>
    runOn(worker, subject, valid, progress),
  );

  get #seed(): number {
    const { seed } = this.state;
    return seed !== undefined && Number.isSafeInteger(seed) && seed >= 0 ? seed : 1;
  }

  protected override willUpdate(changed: PropertyValues): void {
    const given = this.case;
    if (given && (this.caseChanged(changed) || changed.has("state") || changed.has("files"))) {
      this.#outline = attempt(() =>
        this.ct.run({ ...given, lang: this.language, unchecked: true, dryRun: true }),
      );
      // Whoever loads a device's output wants it compared, however long that takes.
      const asked = changed.has("files") && this.files[outputName];
      if (this.#outline.value && (asked || workOf(given) <= mostWorkUnasked)) this.#begin();
      else this.#run.cancel();
    }
    if (this.#run.value === this.#shown) return;
    this.#shown = this.#run.value;
    this.place = undefined;
    const result = this.#run.value?.result;
    const element = (result?.device?.firstWrong ?? result?.simulated.firstWrong)?.at;
    const { core, event } = result?.faults[0] ?? { core: 0, event: 0 };
    this.#start = element && !result?.faultCount ? { element } : { core, event };
  }

  #begin(): void {
    const outline = this.#outline?.value;
    if (!this.case || !outline) return;
    const isUsed = ([name]: [string, File]) => outline.arrays.some((array) => array.name === name);
    const files = Object.fromEntries(Object.entries(this.files).filter(isUsed));
    this.#run.run([
      { case: this.case, seed: this.#seed, files, lang: this.language },
      outline.valid,
    ]);
  }

  readonly #setFile = (name: string, file: File | undefined): void => {
    const { [name]: old, ...others } = this.files;
    if (file !== old) this.files = file ? { ...others, [name]: file } : others;
    this.output = "device";
  };

  #reseed(event: Event): void {
    const field = event.target as HTMLInputElement;
    if (field.reportValidity()) this.setState({ seed: field.valueAsNumber });
  }

  #stepTo(place: Place): void {
    this.place = place;
    this.stepper.scrollIntoView({ block: "nearest" });
  }

  #controls() {
    const { t } = this;
    const { pending, done } = this.#run;
    const device = this.files[outputName];
    return html`<div class="row">
      <label class="labelled">
        <span>${t("Seed", "种子")}</span>
        <input type="number" min="0" max=${2 ** 32 - 1} required .value=${String(this.#seed)} @change=${this.#reseed} />
      </label>
      <button class=${pending ? "" : "primary"} @click=${() => (pending ? this.#run.cancel() : this.#begin())}>
        ${pending ? t("Cancel", "取消") : t("Run", "运行")}
      </button>
      ${pending ? html`<progress aria-label=${t("Progress", "进度")} .value=${done}></progress>` : nothing}
      <span class="push">
        ${
          device
            ? html`<span class="muted">${t("Device's output:", "设备输出：")}</span>
              ${fileChip(t, device, () => this.#setFile(outputName, undefined))}`
            : html`<button @click=${async () => this.#setFile(outputName, await pickFile())}>
              ${t("Load a device's output…", "载入设备输出…")}
            </button>`
        }
      </span>
    </div>`;
  }

  #verdict(
    subject: string,
    { matches, wrongElements, elements, diagnosis, firstWrong }: OutputComparison,
  ) {
    const { t } = this;
    const [wrong, all] = [format.count(wrongElements), format.count(elements)];
    const headline = matches
      ? t(`${subject} matches the reference.`, `${subject}与参考结果一致。`)
      : t(
          `${subject} is wrong in ${wrong} of ${all} elements.`,
          `${subject}的 ${all} 个元素中有 ${wrong} 个错误。`,
        );
    const first = ({ at, core, actual, expected, tolerance }: NonNullable<typeof firstWrong>) => {
      const [is, should] = [actual, expected].map((value) => Number(Number(value).toPrecision(7)));
      const within = format.rounded(tolerance);
      return html`<p>
        <code>C[${at.item > 0 ? `${at.item}, ` : ""}${at.row}, ${at.column}]</code>
        ${t(`on core ${core} is ${is}, not ${should} ± ${within}.`, `位于核 ${core}，值为 ${is}，应为 ${should} ± ${within}。`)}
        <button class="link" @click=${() => this.#stepTo({ element: at })}>${t("Step through its tile", "单步查看其基本块")}</button>
      </p>`;
    };
    return note(
      matches ? "good" : "bad",
      html`<b>${headline}</b> ${diagnosis} ${firstWrong ? first(firstWrong) : nothing}`,
    );
  }

  #faults({ faults, faultCount }: RunResult) {
    const { t } = this;
    if (faultCount === 0) return nothing;
    const item = ({ core, event, message }: RunFault) =>
      html`<li>
        <button class="link" @click=${() => this.#stepTo({ core, event })}>
          ${t(`Core ${core}, operation ${event}`, `核 ${core}，操作 ${event}`)}
        </button>
        ${message}
      </li>`;
    const title = t(format.plural(faultCount, "fault"), `${format.count(faultCount)} 处访存错误`);
    return note("bad", html`<b>${title}</b><ul>${faults.slice(0, mostFaultsShown).map(item)}</ul>`);
  }

  #findings(result: RunResult) {
    const { t } = this;
    const { simulated, device } = result;
    const shown = (this.output === "device" && device) || simulated;
    const outputs = [
      ["simulated", t("Simulated", "模拟")],
      ["device", t("Device", "设备")],
    ] as const;
    return html`${device ? segments(t("Output", "输出"), outputs, this.output, (output) => (this.output = output)) : nothing}
      ${stats([
        [
          t("Wrong elements", "错误元素"),
          format.count(shown.wrongElements),
          `/ ${format.count(shown.elements)}`,
        ],
        [t("Largest finite error", "最大有限误差"), format.rounded(shown.maxError)],
        [
          t("Checksum of the simulated C", "模拟 C 的校验和"),
          html`<code>${result.checksum}</code>`,
        ],
      ])}
      <cubetile-error-map .map=${shown.map} .hover=${this.hover} lang=${this.language}
        @pick=${({ detail }: CustomEvent<ElementOfC>) => this.#stepTo({ element: detail })}></cubetile-error-map>
      <p class="small muted">${result.tolerance}</p>`;
  }

  /** A file is named as the user knows it, and not by its key. */
  #failure() {
    const error = this.#run.error as CubetileError | undefined;
    const file = fileAt(this.files, error?.field);
    return errorNote(
      error && file ? new Error(error.message.replace(`${error.field}`, () => file.name)) : error,
    );
  }

  override render() {
    const { t } = this;
    const outline = this.#outline?.value;
    const title = t("Run on real numbers", "用真实数值运行");
    if (!outline) return region(title, errorNote(this.#outline?.error));
    const { value, error, pending } = this.#run;
    const { result, subject } = (!error && value) || {};
    const invalid = t(
      "This tiling is invalid. It runs all the same, to show what it does.",
      "该 tiling 不合法。仍照常运行，以展示其后果。",
    );
    return html`<div class="sections">
      ${region(
        title,
        html`<p class="muted">
            ${t(
              "The bytes pass through L1, L0A, L0B and L0C as the tiling says, and C is compared with a plain product. Files are raw or .npy, and stay on this machine.",
              "数据按 tiling 依次经过 L1、L0A、L0B 和 L0C，再将 C 与直接计算的乘积比较。文件为原始二进制或 .npy，不会离开本机。",
            )}
          </p>
          ${this.#controls()} ${this.#failure()} ${outline.valid ? nothing : note("warn", invalid)}
          <div role="status" class="stack ${pending ? "stale" : ""}" aria-busy=${pending}>
            ${result?.device ? this.#verdict(t("The device's C", "设备输出"), result.device) : nothing}
            ${result ? [this.#verdict(t("The simulated C", "模拟结果"), result.simulated), this.#faults(result)] : nothing}
          </div>
          ${arrayTable(t, (!pending && result?.arrays) || outline.arrays, this.files, this.#setFile)}`,
      )}
      ${
        result
          ? html`${region(t("Errors by tile and core", "各基本块与核的误差"), this.#findings(result))}
            ${region(
              t("Step through a core", "单步执行一个核"),
              html`<cubetile-stepper .subject=${subject} .place=${this.place ?? this.#start} lang=${this.language}></cubetile-stepper>`,
            )}`
          : nothing
      }
    </div>`;
  }
}
