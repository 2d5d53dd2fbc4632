import type { ElementOfC, ReplayResult, ReplayStep } from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import {
  errorNote,
  format,
  Job,
  note,
  select,
  swatch,
  type Token,
  textOf,
  View,
} from "../kit/index.js";
import { bufferStyles, corners, memoryBars } from "./buffers.js";
import { inputOf, type Subject } from "./inputs.js";

/** An operation of a core, or the first of the tile that holds an element. */
export type Place = { core: number; event: number } | { element: ElementOfC };

/** The core plays from its start for each request, so it is asked for many operations at once. */
const eventsAtOnce = 192;
const eventsBefore = eventsAtOnce / 3;
const stepsListed = 7;
const playMs = 350;

const pipeToken = ({ pipe }: ReplayStep) =>
  pipe === "MTE3" ? "vector" : (pipe.toLowerCase() as Token);

/** Plays one core's operations, and shows what its buffers hold after each. */
@customElement("cubetile-stepper")
export class Stepper extends View {
  static override styles = [
    View.styles,
    bufferStyles,
    css`
      input[type="range"] { flex: 1; min-width: 120px; }
      ol { padding: 0; list-style: none; }
      li button { display: grid; grid-template-columns: 3em 5.5em 1fr; gap: 8px; width: 100%; min-height: 24px; text-align: left; }
      li button[aria-current="step"] { background: var(--sunken); font-weight: 600; }
    `,
  ];

  @property({ attribute: false }) subject: Subject | undefined;
  @property({ attribute: false }) place: Place = { core: 0, event: 0 };

  /** Absent until the core has said where an element's tile starts. */
  @state() private event: number | undefined;
  @state() private player: ReturnType<typeof setInterval> | undefined;

  readonly #replay = new Job(this, async (worker, [subject, place]: [Subject, Place]) => {
    const start =
      "element" in place
        ? place
        : { core: place.core, firstEvent: Math.max(0, place.event - eventsBefore) };
    return worker.replay({ ...(await inputOf(subject)), ...start, mostEvents: eventsAtOnce });
  });

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("subject") || changed.has("place")) this.#fetch(this.place);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#pause();
  }

  #fetch(place: Place): void {
    this.event = "event" in place ? place.event : undefined;
    if (this.subject) this.#replay.run([this.subject, place]);
  }

  #current({ steps }: ReplayResult): number {
    return this.event ?? steps[0]?.event ?? 0;
  }

  #go(result: ReplayResult, wanted: number): void {
    const event = Math.max(0, Math.min(wanted, result.events - 1));
    const known = !this.#replay.pending && result.steps.some((step) => step.event === event);
    if (known) this.event = event;
    else this.#fetch({ core: result.core, event });
  }

  #play(): void {
    this.player = setInterval(() => {
      const { value: result, pending } = this.#replay;
      if (!result || pending) return;
      const next = this.#current(result) + 1;
      this.#go(result, next);
      if (next >= result.events - 1) this.#pause();
    }, playMs);
  }

  #pause(): void {
    clearInterval(this.player);
    this.player = undefined;
  }

  #controls(result: ReplayResult, event: number) {
    const { t } = this;
    const cores = Array.from({ length: result.cores }, (_, core) => String(core));
    const last = Math.max(result.events - 1, 0);
    return html`<div class="row">
      ${select(t("Core", "核"), cores, String(result.core), (core) => this.#fetch({ core: Number(core), event: 0 }))}
      <button ?disabled=${event === 0} @click=${() => this.#go(result, event - 1)}>${t("Back", "上一步")}</button>
      <button ?disabled=${event === last} @click=${() => this.#go(result, event + 1)}>${t("Next", "下一步")}</button>
      <button @click=${this.player ? this.#pause : this.#play}>${this.player ? t("Pause", "暂停") : t("Play", "播放")}</button>
      <input type="range" aria-label=${t("Operation", "操作")} max=${last} .value=${live(String(event))}
        @input=${(input: Event) => this.#go(result, Number(textOf(input)))} />
      <span class="num muted">${format.count(event)} / ${format.count(last)}</span>
    </div>`;
  }

  #list(result: ReplayResult, at: number) {
    const first = Math.max(0, Math.min(at - (stepsListed >> 1), result.steps.length - stepsListed));
    const item = (step: ReplayStep, index: number) =>
      html`<li>
        <button class="quiet" aria-current=${first + index === at ? "step" : nothing} @click=${() => this.#go(result, step.event)}>
          <span class="num muted">${step.event}</span>
          <span>${swatch(pipeToken(step))}${step.pipe}</span>
          <span class=${step.faults.length > 0 ? "bad" : ""}>${step.description}</span>
        </button>
      </li>`;
    return html`<ol aria-label=${this.t("Operations", "操作列表")}>${result.steps.slice(first, first + stepsListed).map(item)}</ol>`;
  }

  override render() {
    const { t } = this;
    const { value: result, error, pending } = this.#replay;
    if (error || !result) return errorNote(error);
    const event = this.#current(result);
    // While the next operations are on their way, the nearest one that is known stays.
    const at = Math.max(
      0,
      result.steps.findLastIndex((step) => step.event <= event),
    );
    const step = result.steps[at];
    return html`<div class="stack ${pending ? "stale" : ""}" aria-busy=${pending}>
      ${this.#controls(result, event)}
      ${
        step
          ? html`${this.#list(result, at)} ${memoryBars(t, result, step)}
            <div role="status" class="stack">${step.faults.map(({ message }) => note("bad", message))}</div>
            ${corners(t, result, step)}`
          : html`<p class="empty">${t("This core's cube has nothing to do.", "该核的 Cube 单元没有任务。")}</p>`
      }
    </div>`;
  }
}
