import type { Case, Catalog, ChipOverrides, Dtype, Feature, Request } from "cubetile";
import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { format, options, swatch, type Token, textOf } from "../kit/index.js";
import { chipName } from "../tiling/names.js";
import type { Field } from "./field.js";
import { Form } from "./form.js";
import { valueAt, withValue } from "./paths.js";
import {
  cacheField,
  chipFields,
  featureMeanings,
  type Matrix,
  matrices,
  matrixFields,
  optionGroups,
  shapeFields,
} from "./request-fields.js";

const matrixNames = { a: "A", b: "B", c: "C", bias: "bias", scaleA: "scaleA", scaleB: "scaleB" };

const overridesOf = ({ chip }: Request): ChipOverrides =>
  typeof chip === "string" ? { base: chip } : chip;

/** Every field of a request, with the kernel's features and the cache's state. */
@customElement("cubetile-request-form")
export class RequestForm extends Form {
  static override styles = [
    Form.styles,
    css`
      .shape [type="text"] { min-height: 32px; font-size: 15px; font-weight: 600; }
      .matrices {
        display: grid;
        grid-template-columns: auto 1.4fr 1fr 1fr auto;
        gap: 4px;
        align-items: center;
      }
      .matrices select { width: 100%; padding-inline: 1px; font-size: 12px; }
      .matrices .head { color: var(--muted); font-size: 11px; }
      .matrices b { padding-right: 2px; font-size: 12px; font-weight: 600; white-space: nowrap; }
      .matrices .scale { grid-column: span 2; }
      .more { display: none; align-self: start; }
      /* Where the playground gives this form no column of its own. */
      @container (width < 1240px) {
        .more { display: block; }
        .more[aria-expanded="false"] + * { display: none; }
        .body { gap: 8px; }
      }
    `,
  ];

  @state() private showsOptions = false;

  #catalog: Catalog | undefined;

  get #known(): Catalog {
    this.#catalog ??= this.ct.catalog();
    return this.#catalog;
  }

  protected override get values(): Case | undefined {
    return this.case && withValue(this.case, "request.chip", overridesOf(this.case.request));
  }

  protected override edit(path: string, value: unknown): void {
    if (!this.case || !path.startsWith("request.")) {
      super.edit(path, value);
      return;
    }
    let { request } = withValue(this.values as Case, path, value);
    if (path === "request.a.dtype") request = this.#followingA(request, this.case.request.a.dtype);
    const chip = overridesOf(request);
    if (Object.keys(chip).length === 1) request = { ...request, chip: chip.base };
    this.emit("cubetile-load", { request });
  }

  /** Types that went with A's old type go with its new one. */
  #followingA(request: Request, before: Dtype): Request {
    const output = (dtype: Dtype) =>
      this.#known.dtypes.find(({ name }) => name === dtype)?.usualOutput;
    const bias = (dtype: Dtype) => (output(dtype) === "int32" ? "int32" : "fp32");
    const partners = { b: (dtype: Dtype) => dtype, c: output, bias };
    return Object.entries(partners).reduce(
      (changed, [matrix, partner]) =>
        valueAt(request, `${matrix}.dtype`) === partner(before)
          ? withValue(changed, `${matrix}.dtype`, partner(request.a.dtype))
          : changed,
      request,
    );
  }

  override render() {
    const request = this.case?.request;
    if (!request) return nothing;
    return html`<div class="body">
        <div class="group shape">
          <h2>${this.t("Problem", "计算规格")}</h2>
          ${this.#presets(request)} ${this.grid(shapeFields)}
        </div>
        <div class="group">${this.#chip(request)}</div>
        <div class="group">${this.#matrices(request)}</div>
        <button class="link more" aria-expanded=${this.showsOptions} @click=${() => (this.showsOptions = !this.showsOptions)}>
          ${this.showsOptions ? this.t("Fewer options", "收起选项") : this.t("More options…", "更多选项…")}
        </button>
        <div>
          ${optionGroups.slice(0, 2).map((group) => this.#optionFold(group))}
          ${this.#features()} ${this.#chipFigures(request)}
          ${optionGroups.slice(2).map((group) => this.#optionFold(group))}
        </div>
      </div>
      ${this.meaning()}`;
  }

  #presets(request: Request) {
    const { models } = this.#known;
    const layers = models.flatMap((model) =>
      model.layers.map(({ name, n, k }) => ({ model, n, k, id: `${model.name} ${name}` })),
    );
    const fitting = layers.filter(({ n, k }) => n === request.n && k === request.k);
    const chosen = (fitting.find(({ id }) => id === this.#preset) ?? fitting[0])?.id ?? "";
    const choose = (event: Event) => {
      const layer = layers.find(({ id }) => id === textOf(event));
      if (!layer) return;
      this.#preset = layer.id;
      this.emit("cubetile-load", {
        request: { ...request, n: layer.n, k: layer.k },
        tiling: undefined,
      });
    };
    // Hundreds of options are too many to look over at each keystroke.
    const choices = guard([chosen], () =>
      models.map((model) => {
        const ids = layers.filter((layer) => layer.model === model).map(({ id }) => id);
        return html`<optgroup label=${model.name}>${options(ids, chosen)}</optgroup>`;
      }),
    );
    return html`<select aria-label=${this.t("Model layer", "模型层")} @change=${choose}>
      ${options([["", this.t("Choose a model's layer…", "选择模型中的一层…")]], chosen)}
      ${choices}
    </select>`;
  }

  /** Several layers may have one shape; the one that was picked keeps its name. */
  #preset = "";

  #entryOf(request: Request) {
    return this.#known.chips.find(({ name }) => name === overridesOf(request).base);
  }

  #chip(request: Request) {
    const { t } = this;
    const { chips } = this.#known;
    const families = [...new Set(chips.map(({ family }) => family))];
    const choicesIn = (family: string) =>
      chips
        .filter((chip) => chip.family === family)
        .map(({ name, cores }) => {
          const label = `Ascend ${chipName(name)} · ${t(format.plural(cores, "cube core"), `${cores} 个 Cube 核`)}`;
          return [name, label] as const;
        });
    return html`<label class="field">
      <span>${t("Chip", "芯片")}</span>
      <select aria-label=${t("Chip", "芯片")}
        @change=${(event: Event) => this.edit("request.chip", { base: textOf(event) })}>
        ${families.map(
          (family) =>
            html`<optgroup label=${family}>${options(choicesIn(family), overridesOf(request).base)}</optgroup>`,
        )}
      </select>
    </label>`;
  }

  #chipFigures(request: Request) {
    const { t } = this;
    const chip = this.#entryOf(request);
    if (!chip) return nothing;
    const fields = chipFields(chip);
    const figures = `${chip.vectorCores} ${t("vector cores", "个 Vector 核")} · L2 ${format.bytes(chip.l2Bytes)} · ${chip.memoryGBps} GB/s`;
    return this.fold(
      ["Chip figures", "芯片参数"],
      this.#setCount(fields),
      () => html`${this.grid(fields)}
        <p class="small muted">
          Arch ${chip.arch} · ${figures}.
          ${t(
            "Sizes and clocks are from CANN's platform files. Type a figure to override it.",
            "容量与频率取自 CANN 的平台配置文件。输入数值即可覆盖。",
          )}
        </p>`,
    );
  }

  #matrices(request: Request) {
    const { t } = this;
    const heads = [
      "",
      t("Type", "类型"),
      t("Format", "格式"),
      t("In", "位置"),
      t("Trans.", "转置"),
    ];
    const toggle = (label: string, on: boolean, parts: Partial<Request>) => {
      const absent = Object.fromEntries(Object.keys(parts).map((key) => [key, undefined]));
      const change = () =>
        this.emit("cubetile-load", { request: { ...request, ...(on ? absent : parts) } });
      return html`<label class="field flag">
        <span>${label}</span><input type="checkbox" .checked=${live(on)} @change=${change} />
      </label>`;
    };
    const bias = request.a.dtype.includes("int") ? "int32" : "fp32";
    return html`<div class="matrices">
        ${heads.map((head) => html`<span class="head">${head}</span>`)}
        ${matrices.map((matrix) => (request[matrix] ? this.#matrixRow(matrix) : nothing))}
      </div>
      <div class="row">
        ${toggle(t("Bias", "带 bias"), Boolean(request.bias), { bias: { dtype: bias } })}
        ${toggle(t("MX scales", "MX scale"), Boolean(request.scaleA ?? request.scaleB), { scaleA: {}, scaleB: {} })}
      </div>`;
  }

  #matrixRow(matrix: Matrix) {
    const name = matrixNames[matrix];
    const operand = matrix === "scaleA" || matrix === "scaleB" ? "scale" : matrix;
    // A scale has no type to choose, so its long name takes that column too.
    const fields = matrixFields(matrix, this.#known).slice(operand === "scale" ? 1 : 0);
    return html`<b class=${operand} @pointerenter=${() => this.setHover({ operand })} @pointerleave=${() => this.setHover()}
        >${swatch(operand satisfies Token)}${name}</b>
      ${fields.map((field) =>
        field ? this.control(field, `${name} ${field.label}`) : html`<span></span>`,
      )}`;
  }

  #setCount(fields: readonly Field[]): number {
    const { values } = this;
    return fields.filter(({ path }) => valueAt(values, path) !== undefined).length;
  }

  #optionFold({ title, fields, across }: (typeof optionGroups)[number]) {
    return this.fold(title, this.#setCount(fields), () => this.grid(fields, across));
  }

  #features() {
    const chosen = this.case?.features ?? [];
    const box = (feature: Feature) => {
      const on = chosen.includes(feature);
      const field: Field = {
        path: "features",
        label: feature,
        kind: "flag",
        meaning: featureMeanings[feature],
      };
      const features = on ? chosen.filter((other) => other !== feature) : [...chosen, feature];
      return html`<label class="field flag">
        <span>${feature}</span>
        <input type="checkbox" aria-describedby="meaning" .checked=${live(on)}
          @change=${() => this.emit("cubetile-load", { features })}
          @focus=${() => this.focusOn(field)} @blur=${() => this.focusOn(undefined)} />
      </label>`;
    };
    return this.fold(
      ["Kernel features and cache", "Kernel 特性与缓存"],
      chosen.length + this.#setCount([cacheField]),
      () =>
        html`${this.grid([cacheField], 2)}
          <div class="fields" style="--across: 2">${this.#known.features.map(box)}</div>`,
    );
  }
}
