// `npm run fuzz -- [SECONDS] [TARGET...]`: libFuzzer under ASan and UBSan. What it finds goes to
// tests/data/fuzz/TARGET, where the tests replay it from then on.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compileSanitized } from "./compile.js";
import { requireProgram, root, run, step } from "./shell.js";

const data = join(root, "tests/data");

/** Every 25th line of some data files. */
function sampleLines(...names: string[]): string[] {
  return names
    .flatMap((name) =>
      readFileSync(join(data, `${name}.jsonl`), "utf8")
        .trim()
        .split("\n"),
    )
    .filter((_, index) => index % 25 === 0);
}

function writeEach(corpus: string, texts: string[]): void {
  for (const [index, text] of texts.entries()) writeFileSync(join(corpus, `seed-${index}`), text);
}

function caseOf(line: string): string {
  const { request, tiling, features, cache } = JSON.parse(line);
  return JSON.stringify({ request, tiling, features, cache });
}

const seeders: Record<string, (corpus: string) => void> = {
  json: (corpus) =>
    writeEach(
      corpus,
      sampleLines("host-tiler", "static-tiler", "catlass-tiler", "validity", "measured").map(
        caseOf,
      ),
    ),
  fields: () => {},
  expression: (corpus) =>
    writeEach(
      corpus,
      sampleLines("layout-algebra", "ascend-layouts").map((line) => JSON.parse(line).expr),
    ),
  pasted: (corpus) => cpSync(join(data, "pasted"), corpus, { recursive: true }),
};

const [seconds = "600", ...named] = process.argv.slice(2);
const clang = requireProgram(
  ["clang++"],
  "install it and libFuzzer with `apt install clang libclang-rt-dev`",
);
const targets = named.length > 0 ? named : Object.keys(seeders);
const programs = targets.map((target) => `${target}_fuzz`);
const folder = compileSanitized("fuzz", "fuzzer-no-link,address,undefined", programs, [
  `-DCMAKE_CXX_COMPILER=${clang}`,
]);
for (const target of targets) {
  step(`Fuzzing ${target}`);
  const corpus = join(root, folder, "corpus", target);
  const findings = join(data, "fuzz", target);
  for (const path of [corpus, findings]) mkdirSync(path, { recursive: true });
  seeders[target]?.(corpus);
  const limits = [
    `-max_total_time=${seconds}`,
    "-timeout=30",
    "-rss_limit_mb=2048",
    "-max_len=4096",
    "-len_control=20",
  ];
  run(join(folder, "bin", `${target}_fuzz`), [...limits, `-artifact_prefix=${findings}/`, corpus]);
}
