#!/usr/bin/env node
// `npx cubetile`: the native CLI compiled to WASM, and `serve`.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

if (process.argv[2] === "serve") {
  const { serveCommand } = await import("./serve-command.js");
  await serveCommand(fileURLToPath(new URL("./site", import.meta.url)), process.argv.slice(3));
} else {
  createRequire(import.meta.url)("./cli.cjs");
}
