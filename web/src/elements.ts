// Importing this file defines all of cubetile's custom elements.
export type { Hover, ViewEvents } from "./kit/index.js";
