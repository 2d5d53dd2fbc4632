// Importing this file defines all of cubetile's custom elements.
export type { Hover, ViewEvents } from "./kit/index.js";
export { type ExplorerState, LayoutExplorer } from "./layout/explorer.js";
export { type CellEventDetail, LayoutGridView } from "./layout/grid.js";
export { Playground } from "./playground/playground.js";
export { RunView } from "./run/run-view.js";
export { BufferBars } from "./tiling/buffer-bars.js";
export { TilingMap } from "./tiling/tiling-map.js";
export { Timeline } from "./timing/timeline.js";
