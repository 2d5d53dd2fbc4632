/** One axis of a picture: which part of the content shows, and on which pixels. */
export class Scale {
  /** The content runs from 0 to here, in its own units. */
  extent = 1;
  firstPixel = 0;
  pixels = 1;
  // As shares of the extent, so that a zoom outlasts a change of content.
  #start = 0;
  #share = 1;

  get from(): number {
    return this.#start * this.extent;
  }

  get to(): number {
    return (this.#start + this.#share) * this.extent;
  }

  get zoomed(): boolean {
    return this.#share < 1;
  }

  get pixelsPerUnit(): number {
    return this.pixels / (this.#share * this.extent);
  }

  pixel(value: number): number {
    return this.firstPixel + (value - this.from) * this.pixelsPerUnit;
  }

  value(pixel: number): number {
    return this.from + (pixel - this.firstPixel) / this.pixelsPerUnit;
  }

  show(from: number, to: number): void {
    this.#share = Math.min(1, (to - from) / this.extent);
    this.#start = Math.max(0, Math.min(from / this.extent, 1 - this.#share));
  }

  /** Zooms in by `factor`, to no less than `leastSpan`, keeping the content at `pixel` in place. */
  zoom(factor: number, leastSpan: number, pixel = this.firstPixel + this.pixels / 2): void {
    const span = Math.max((this.to - this.from) / factor, leastSpan);
    const from = this.value(pixel) - (span * (pixel - this.firstPixel)) / this.pixels;
    this.show(from, from + span);
  }

  pan(pixels: number): void {
    const shift = pixels / this.pixelsPerUnit;
    this.show(this.from + shift, this.to + shift);
  }

  /** Pans just enough to bring a stretch into view. */
  reveal(from: number, to: number): void {
    const shift = Math.min(from - this.from, Math.max(0, to - this.to));
    this.pan(shift * this.pixelsPerUnit);
  }
}
