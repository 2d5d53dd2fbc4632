// Ids tie messages to their wording, and no compiler checks the tie.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/shell.js";

const files = ["core", "native"]
  .flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`),
  )
  .filter((file) => /\.[ch]pp$/.test(file));
const textOf = (wanted) =>
  files
    .filter((file) => file.includes("/wording/") === wanted)
    .map((file) => readFileSync(join(root, file), "utf8").replace(/^\s*(#include|\/\/).*/gm, ""))
    .join("\n");

const literal = /(?:"(?:[^"\\]|\\.)*"\s*)+/.source;
const phrases = [
  ...textOf(true).matchAll(new RegExp(`\\{"([\\w.-]+)",\\s*(${literal}),\\s*(${literal})`, "g")),
].map(([, id, english, chinese]) => ({ id, english, chinese }));
const ids = new Set(phrases.map(({ id }) => id));
const used = new Set([...textOf(false).matchAll(/"([\w.-]+)"/g)].map(([, id]) => id));

test("each id has one wording, which takes the same numbers in both languages", () => {
  assert.ok(phrases.length > 100);
  assert.equal(ids.size, phrases.length);
  const slots = (text) => [...new Set(text.match(/\{\d+/g))].sort();
  for (const { id, english, chinese } of phrases)
    assert.deepEqual(slots(chinese), slots(english), id);
});

test("every id in the code has a wording", () => {
  const families = new Set([...ids].map((id) => id.split(".")[0]));
  const isId = (name) =>
    /^[\w-]+\.[a-z][a-z\d.-]*[a-z\d]$/.test(name) && families.has(name.split(".")[0]);
  assert.deepEqual(
    [...used].filter((name) => isId(name) && !ids.has(name)),
    [],
  );
});

test("every wording is used", () => {
  assert.deepEqual(
    [...ids].filter((id) => !used.has(id) && !used.has(id.split(".")[1])),
    [],
  );
});
