// A canvas that a view draws on. It follows its size, the pixel ratio and the theme, and it pans
// and zooms by pointer and by Perfetto's keys. Its height is the CSS variable `--height`.
import { html, nothing, type ReactiveController } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import { icon } from "./controls.js";
import { coreFill, type Token } from "./theme.js";
import type { View } from "./view.js";
import { Scale } from "./viewport.js";

/** What `draw` works with. The context is cleared, and its units are CSS pixels. */
export interface Paint {
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  x: Scale;
  y: Scale;
  dark: boolean;
  color(token: Token): string;
  core(core: number): string;
}

/** In the content's units. */
export interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  /** The size of the content, in any units. */
  extent(): Point;
  draw(paint: Paint): void;
  /** Pixels kept for axes around the content. */
  margin?: { left?: number; top?: number; right?: number; bottom?: number };
  /** The axes that zoom, each with the least span that it may show. */
  leastSpan?: Partial<Point>;
  /** The pointer is over the content here, or has left it. */
  point?(at: Point | undefined): void;
  click?(at: Point): void;
  /** An arrow key, by -1, 0 or 1 on each axis. Without this, arrows pan. */
  step?(by: Point): void;
  /** The part that shows has changed. */
  moved?(): void;
}

const zoomStep = 1.5;
const panStepPixels = 60;
const wheelPixelsToDouble = 200;
const clickSlackPixels = 4;
const arrows: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class Surface implements ReactiveController {
  readonly x = new Scale();
  readonly y = new Scale();

  readonly #canvas = createRef<HTMLCanvasElement>();
  readonly #probes = new Map<Token, HTMLElement>();
  readonly #resizes = new ResizeObserver(([entry]) => {
    if (entry) this.#size = entry.contentRect;
    this.#paint();
  });
  #observed: HTMLCanvasElement | undefined;
  #size = { width: 0, height: 0 };
  #frame = 0;
  #draggedPixels = 0;

  constructor(
    private readonly host: View<object>,
    private readonly drawing: Drawing,
  ) {
    host.addController(this);
  }

  /** `label` says in words what the picture shows. */
  render(label: string) {
    const { t } = this.host;
    const button = (name: "plus" | "minus" | "fit", text: string, factor: number) =>
      html`<button aria-label=${text} title=${text} @click=${() => this.zoom(factor)}>${icon(name)}</button>`;
    return html`<div class="surface" @transitionend=${this.redraw}>
      <canvas
        ${ref(this.#canvas)}
        role="img"
        tabindex="0"
        aria-label=${label}
        @pointerdown=${this.#press}
        @pointermove=${this.#move}
        @pointerleave=${() => this.drawing.point?.(undefined)}
        @click=${this.#click}
        @wheel=${this.#wheel}
        @keydown=${this.#key}
      ></canvas>
      ${
        this.drawing.leastSpan
          ? html`<div class="zoom">
              ${button("plus", t("Zoom in", "放大"), zoomStep)}
              ${button("minus", t("Zoom out", "缩小"), 1 / zoomStep)}
              ${button("fit", t("Show all", "显示全部"), 0)}
            </div>`
          : nothing
      }
    </div>`;
  }

  /** Draws again before the next frame. Every update of the host does so. */
  readonly redraw = (): void => {
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  };

  /** A factor of 0 shows everything. */
  zoom(factor: number, pixel?: Point): void {
    for (const axis of ["x", "y"] as const) {
      const least = this.drawing.leastSpan?.[axis];
      if (least === undefined) continue;
      if (factor === 0) this[axis].show(0, this[axis].extent);
      else this[axis].zoom(factor, least, pixel?.[axis]);
    }
    this.#moved();
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostUpdated(): void {
    const canvas = this.#canvas.value;
    if (canvas !== this.#observed) {
      this.hostDisconnected();
      this.#observed = canvas;
      if (canvas) this.#resizes.observe(canvas);
    }
    this.redraw();
  }

  hostDisconnected(): void {
    this.#resizes.disconnect();
    this.#observed = undefined;
    for (const probe of this.#probes.values()) probe.remove();
    this.#probes.clear();
  }

  #paint(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { width, height } = this.#size;
    const context = this.#observed?.getContext("2d");
    if (!context || width === 0 || height === 0) return;
    const { canvas } = context;
    const pixels = {
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
    };
    // Giving a canvas a size, even its own, costs a new bitmap.
    if (canvas.width === pixels.width && canvas.height === pixels.height) context.reset();
    else Object.assign(canvas, pixels);
    canvas.classList.toggle("zoomed", this.x.zoomed || this.y.zoomed);
    context.scale(canvas.width / width, canvas.height / height);
    context.font = `11px ${getComputedStyle(canvas).fontFamily}`;
    this.#placeScales();

    const known: Partial<Record<Token, string>> = {};
    const color = (token: Token) => (known[token] ??= this.#resolve(token));
    const dark = getComputedStyle(canvas).caretColor !== "rgb(0, 0, 0)";
    const core = (index: number) => coreFill(index, dark);
    this.drawing.draw({ context, width, height, x: this.x, y: this.y, dark, color, core });
  }

  #placeScales(): void {
    const { left = 0, top = 0, right = 0, bottom = 0 } = this.drawing.margin ?? {};
    const { width, height } = this.#size;
    const extent = this.drawing.extent();
    Object.assign(this.x, { extent: extent.x, firstPixel: left, pixels: width - left - right });
    Object.assign(this.y, { extent: extent.y, firstPixel: top, pixels: height - top - bottom });
  }

  /** A canvas cannot read CSS variables. A hidden element can, and its transition tells of changes. */
  #resolve(token: Token): string {
    let probe = this.#probes.get(token);
    if (!probe) {
      probe = document.createElement("i");
      probe.style.color = `var(--${token})`;
      this.#observed?.after(probe);
      this.#probes.set(token, probe);
    }
    return getComputedStyle(probe).color;
  }

  #contentAt({ offsetX, offsetY }: MouseEvent): Point | undefined {
    const at = { x: this.x.value(offsetX), y: this.y.value(offsetY) };
    const shows = (scale: Scale, value: number) => value >= scale.from && value < scale.to;
    return shows(this.x, at.x) && shows(this.y, at.y) ? at : undefined;
  }

  #pan(pixels: Point): void {
    this.x.pan(pixels.x);
    this.y.pan(pixels.y);
    this.#moved();
  }

  #moved(): void {
    this.drawing.moved?.();
    this.redraw();
  }

  readonly #press = (event: PointerEvent): void => {
    this.#draggedPixels = 0;
    this.#observed?.setPointerCapture(event.pointerId);
    this.drawing.point?.(this.#contentAt(event));
  };

  readonly #move = (event: PointerEvent): void => {
    if (event.buttons === 1 && (this.x.zoomed || this.y.zoomed)) {
      this.#draggedPixels += Math.hypot(event.movementX, event.movementY);
      this.#pan({ x: -event.movementX, y: -event.movementY });
    } else this.drawing.point?.(this.#contentAt(event));
  };

  readonly #click = (event: MouseEvent): void => {
    const at = this.#contentAt(event);
    if (at && this.#draggedPixels <= clickSlackPixels) this.drawing.click?.(at);
  };

  /** A plain wheel is left to scroll the page. A pinch on a trackpad arrives with `ctrlKey`. */
  readonly #wheel = (event: WheelEvent): void => {
    if (!this.drawing.leastSpan || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.zoom(2 ** (-event.deltaY / wheelPixelsToDouble), { x: event.offsetX, y: event.offsetY });
  };

  readonly #key = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = arrows[event.key];
    const key = event.key.toLowerCase();
    if (arrow && this.drawing.step && !event.shiftKey) this.drawing.step(arrow);
    else if (arrow) this.#pan({ x: arrow.x * panStepPixels, y: arrow.y * panStepPixels });
    else if (key === "a" || key === "d")
      this.#pan({ x: key === "a" ? -panStepPixels : panStepPixels, y: 0 });
    else if (["w", "+", "="].includes(key)) this.zoom(zoomStep);
    else if (["s", "-"].includes(key)) this.zoom(1 / zoomStep);
    else if (key === "0") this.zoom(0);
    else return;
    event.preventDefault();
  };
}
