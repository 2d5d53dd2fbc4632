// A picture is a grid's drawing as plain data, so that the canvas and a saved SVG show the same.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Outline {
  /** A box with no width or no height is a line. */
  boxes: Box[];
  color: string;
  width: number;
}

export interface Label {
  text: string;
  x: number;
  y: number;
  color: string;
  align: "start" | "center" | "end";
}

export interface Picture {
  width: number;
  height: number;
  background: string;
  /** Everything but the axes is cut to this. */
  plot: Box;
  /** One pixel for each cell, to be stretched over the box. */
  cells: { box: Box; image: ImageData };
  hatched: { boxes: Box[]; color: string };
  outlines: Outline[];
  labels: Label[];
  axes: Label[];
}

export const fontPixels = 11;
const hatchPixels = 6;
const hatchPath = `M-1 ${hatchPixels + 1}L${hatchPixels + 1} -1M-1 1L1 -1M${hatchPixels - 1} ${hatchPixels + 1}l2 -2`;

const short = (value: number) => Math.round(value * 100) / 100;

const pathOf = (boxes: readonly Box[]) =>
  boxes
    .map(
      (box) =>
        `M${short(box.x)} ${short(box.y)}h${short(box.width)}v${short(box.height)}h${short(-box.width)}z`,
    )
    .join("");

export function scratchContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

export function paintPicture(context: CanvasRenderingContext2D, picture: Picture): void {
  const write = (label: Label) => {
    context.fillStyle = label.color;
    context.textAlign = label.align;
    context.fillText(label.text, label.x, label.y);
  };
  context.textBaseline = "middle";
  picture.axes.forEach(write);
  context.clip(new Path2D(pathOf([picture.plot])));

  const { box, image } = picture.cells;
  const pixels = scratchContext(image.width, image.height);
  pixels.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(pixels.canvas, box.x, box.y, box.width, box.height);

  const hatch = scratchContext(hatchPixels, hatchPixels);
  hatch.strokeStyle = picture.hatched.color;
  hatch.stroke(new Path2D(hatchPath));
  context.fillStyle = context.createPattern(hatch.canvas, "repeat") as CanvasPattern;
  for (const { x, y, width, height } of picture.hatched.boxes)
    context.fillRect(x, y, width, height);

  for (const { boxes, color, width } of picture.outlines) {
    context.strokeStyle = color;
    context.lineWidth = width;
    for (const line of boxes) context.strokeRect(line.x, line.y, line.width, line.height);
  }
  picture.labels.forEach(write);
}

/** The cells as one path for each colour, neighbours of one colour joined. */
function boxesByColor({ box, image }: Picture["cells"]): Map<string, Box[]> {
  const [width, height] = [box.width / image.width, box.height / image.height];
  const boxes = new Map<string, Box[]>();
  let last: { color: string; box: Box } | undefined;
  for (let cell = 0; cell < image.width * image.height; cell++) {
    const color = `rgb(${image.data.subarray(4 * cell, 4 * cell + 3).join()})`;
    const [row, column] = [Math.floor(cell / image.width), cell % image.width];
    if (column > 0 && last?.color === color) {
      last.box.width += width;
      continue;
    }
    last = { color, box: { x: box.x + column * width, y: box.y + row * height, width, height } };
    if (!boxes.has(color)) boxes.set(color, []);
    boxes.get(color)?.push(last.box);
  }
  return boxes;
}

function node(
  name: string,
  attributes: Record<string, string | number>,
  children: (Node | string)[] = [],
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  for (const child of children) element.append(child);
  return element;
}

export function svgOf(picture: Picture, title: string): string {
  const { width, height, hatched } = picture;
  const text = ({ text, x, y, color, align }: Label) =>
    node(
      "text",
      {
        x: short(x),
        y: short(y),
        dy: "0.35em",
        fill: color,
        "text-anchor": align === "center" ? "middle" : align,
      },
      [text],
    );
  const hatch = {
    id: "hatch",
    width: hatchPixels,
    height: hatchPixels,
    patternUnits: "userSpaceOnUse",
  };
  const fills = [...boxesByColor(picture.cells)].map(([fill, boxes]) =>
    node("path", { d: pathOf(boxes), fill, "shape-rendering": "crispEdges" }),
  );
  const outlines = picture.outlines.map(({ boxes, color, width }) =>
    node("path", { d: pathOf(boxes), fill: "none", stroke: color, "stroke-width": width }),
  );
  const root = {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": "sans-serif",
    "font-size": fontPixels,
  };
  return new XMLSerializer().serializeToString(
    node("svg", root, [
      node("title", {}, [title]),
      node("pattern", hatch, [node("path", { d: hatchPath, stroke: hatched.color })]),
      node("clipPath", { id: "plot" }, [node("path", { d: pathOf([picture.plot]) })]),
      node("rect", { width, height, fill: picture.background }),
      node("g", { "clip-path": "url(#plot)" }, [
        ...fills,
        node("path", { d: pathOf(hatched.boxes), fill: "url(#hatch)" }),
        ...outlines,
        ...picture.labels.map(text),
      ]),
      ...picture.axes.map(text),
    ]),
  );
}
