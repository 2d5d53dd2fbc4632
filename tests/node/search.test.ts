// The search and its kin through the doors. Their answers are judged in tests/core/search.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.js";
import { asJson, cli, cliResults, dataLines, jsonLines } from "../support/doors.js";

const ct = await load();
const layers = dataLines("workloads.jsonl").filter((_, index) => index % 8 === 0);

const changed = (options: object, rest: object = {}) =>
  layers.map(({ id, ...request }) => ({
    id,
    request: { ...request, options: { ...request.options, ...options } },
    ...rest,
  }));

function assertAlike(verb: string, cases: object[]) {
  const native = cliResults(verb, cases);
  assert.ok(native.some(({ error }) => !error));
  assert.deepEqual(
    cases.map((each) => asJson(ct[verb], each)),
    native,
  );
}

test("every kind of search ranks alike natively and in WASM", () => {
  assertAlike("search", [
    ...changed({}, { top: 20 }),
    ...changed({ form: "catlass", splitK: true }),
    ...changed({ template: "NORM" }, { tiling: { baseM: 64 } }),
    ...changed({ splitK: true, blockLoop: true }, { features: ["unitFlag"], cache: "rotate4" }),
  ]);
});

test("landscape, sweep and blocks answer alike natively and in WASM", () => {
  assertAlike("landscape", changed({}).slice(0, 5));
  assertAlike("sweep", changed({}, { mValues: "255..257" }).slice(0, 5));
  assertAlike("blocks", changed({}));
});

const sweep = (flags: string, input = "") => cli(["sweep", ...flags.split(" ")], { input });

test("a sweep streams the same rows in order on any number of threads", () => {
  const flags = "--m 1..70 --n 512 --k 512 --format jsonl --threads";
  const { stdout, status } = sweep(`${flags} 4`);
  assert.equal(status, 0);
  assert.deepEqual(
    jsonLines(stdout).map(({ shape }) => shape[0]),
    Array.from({ length: 70 }, (_, index) => index + 1),
  );
  assert.equal(sweep(`${flags} 1`).stdout, stdout);
});

test("a sweep's exit status guards a build", () => {
  assert.equal(sweep("--m 64 --n 64,70000 --k 64").status, 1);
  const stepUp = "--m 1..1024 --n 4096 --k 4096 --vendor-only";
  assert.equal(sweep(stepUp).status, 0);
  assert.equal(sweep(`${stepUp} --fail-on-cliff`).status, 1);
  assert.equal(sweep("4096x11008x4096 --fail-on-gain 1.01").status, 1);
  assert.equal(sweep("4096x11008x4096 --fail-on-gain 100").status, 0);
  assert.equal(sweep("--m 8..1 --n 64 --k 64").status, 2);
});

test("a bad line does not stop a sweep, and a layer's name stays text", () => {
  const { stdout, stderr, status } = sweep("--shapes - --format csv", "=A1 1x64x64\n2x64\n3x64x64");
  assert.match(stdout, /^layer,m,n,k,.*\n"'=A1",1,64,64,ok,.*\n,3,64,64,ok,.*\n$/);
  assert.match(stderr, /line 2 is not a shape/);
  assert.equal(status, 2);
});
