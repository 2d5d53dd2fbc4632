export * from "./controls.js";
export * from "./copier.js";
export * from "./engine.js";
export * from "./files.js";
export * as format from "./format.js";
export * from "./surface.js";
export * from "./theme.js";
export * from "./view.js";
export * from "./viewport.js";
