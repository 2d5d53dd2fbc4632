#!/usr/bin/env node
// `npx cubetile`: the native CLI compiled to WASM, and `serve`.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

if (process.argv[2] === "serve") {
  const { serveCommand } = await import("./serve-command.js");
  await serveCommand(fileURLToPath(new URL("./site", import.meta.url)), process.argv.slice(3));
} else {
  // Node makes pipes non-blocking, and C's stdio takes a pipe that is full or empty for a failure.
  for (const stream of [process.stdin, process.stdout, process.stderr]) {
    (stream as { _handle?: { setBlocking?(blocking: boolean): void } })._handle?.setBlocking?.(
      true,
    );
  }
  createRequire(import.meta.url)("./cli.cjs");
}
