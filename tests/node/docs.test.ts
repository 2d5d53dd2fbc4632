// Runs the manual's examples.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { rulesPage, withCurrentTables } from "../../scripts/rules-page.js";
import { root } from "../../scripts/shell.js";
import { scratchFolder } from "../support/doors.js";

const pages = [
  "README.md",
  "README.zh-CN.md",
  ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`),
];
const env = { ...process.env, PATH: join(root, "build/native/bin") + delimiter + process.env.PATH };
const trimmed = (text: string) => text.replace(/ +$/gm, "").trim();

/** A line "..." stands for any lines, and "..." within a line for any text. */
function patternOf(shown: string) {
  const escaped = trimmed(shown).replace(/[^\w\s]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/\s*\\\.\\\.\\\.\s*/g, "[^]*")}$`);
}

const runners = {
  console(text: string, cwd: string) {
    for (const example of text.split(/^\$ /m).slice(1)) {
      const [, command, shown] = example.match(/^((?:.*\\\n)*.*)\n([\s\S]*)/);
      if (!/^(cubetile|echo|printf) /.test(command)) continue;
      const { stdout } = spawnSync("sh", ["-c", `(${command}) 2>&1`], {
        cwd,
        env,
        encoding: "utf8",
      });
      assert.match(trimmed(stdout), patternOf(shown), `$ ${command}\n${stdout}`);
    }
  },
  js(text: string, cwd: string) {
    // Examples that need a browser are tested in one.
    if (!text.startsWith("import") || /cubetile\/elements|loadInWorker/.test(text)) return;
    execFileSync(process.execPath, ["--input-type=module"], { cwd, input: text });
  },
  cpp(text: string, cwd: string) {
    if (!text.startsWith("#include")) return;
    writeFileSync(join(cwd, "example.cpp"), text);
    const flags = [
      "-std=c++20",
      `-I${root}/core/include`,
      `-I${root}/native/include`,
      "example.cpp",
    ];
    const isProgram = text.includes("int main");
    const rest = isProgram
      ? [`${root}/build/native/core/libcubetile.a`, "-pthread"]
      : ["-fsyntax-only"];
    execFileSync("c++", [...flags, ...rest], { cwd });
    if (isProgram) execFileSync("./a.out", { cwd });
  },
};

for (const page of pages.filter((name) => name.endsWith(".md"))) {
  const cwd = scratchFolder();
  test(page, () => {
    const text = readFileSync(join(root, page), "utf8");
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(root, join(cwd, "node_modules/cubetile"));
    symlinkSync(join(root, "tests"), join(cwd, "tests"));
    for (const [, language, example] of text.matchAll(/^```(\w+)\n([\s\S]*?)^```/gm)) {
      runners[language]?.(example, cwd);
    }
    for (const [, target] of text.matchAll(/\]\((?!https?:)([^)#]+\.\w+)[)#]/g)) {
      assert.ok(existsSync(join(root, dirname(page), target)), `no ${target}`);
    }
  });
}

test("docs/rules.md lists the rule table", () => {
  const page = readFileSync(rulesPage, "utf8");
  assert.equal(page, withCurrentTables(page), "run npx tsx scripts/rules-page.ts");
});
