// The WASM module gives the native CLI's answers, and both give the expected ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.js";
import { asJson, cliResults, dataLines, fp16Request, nodeCli } from "../support/doors.js";

const ct = await load();

const withoutTime = ({ simulateMs, ...rest }) => rest;

function answersOfBoth(verb: string, cases) {
  const native = cliResults(verb, cases).map(withoutTime);
  assert.equal(native.length, cases.length);
  cases.forEach((each, index) => {
    assert.deepEqual(withoutTime(asJson(ct[verb], each)), native[index]);
  });
  return native;
}

function conforms(verb: string, file: string, observe) {
  test(`${verb} matches ${file}`, () => {
    const cases = dataLines(file);
    answersOfBoth(verb, cases).forEach((answer, index) => {
      const { id, expect } = cases[index];
      assert.deepEqual(answer.error ? { error: true } : observe(answer), expect, id);
    });
  });
}

const vendorWithout = (absent) => (answer) =>
  Object.fromEntries(Object.entries(answer.vendor).filter(([, value]) => value !== absent));

conforms("tile", "host-tiler.jsonl", vendorWithout(0));
conforms("tile", "static-tiler.jsonl", vendorWithout(-1));
conforms("tile", "catlass-tiler.jsonl", ({ vendor }) => vendor);
conforms("layout", "layout-algebra.jsonl", ({ value }) => value);
conforms("layout", "ascend-layouts.jsonl", ({ value }) => value);
conforms("check", "validity.jsonl", ({ valid, findings }) => {
  const errors = findings.filter(({ severity }) => severity === "error");
  return valid ? { valid } : { valid, rules: [...new Set(errors.map(({ rule }) => rule))].sort() };
});

test("every tiling that tile hands out is valid", () => {
  const files = ["host-tiler", "host-tiler-vendor-faults", "static-tiler", "catlass-tiler"];
  const cases = files.flatMap((file) => dataLines(`${file}.jsonl`));
  const tiled = cliResults("tile", cases)
    .map(({ id, tiling }, index) => ({ id, request: cases[index].request, tiling }))
    .filter(({ tiling }) => tiling);
  assert.ok(tiled.length > 0.85 * cases.length);
  assert.deepEqual(
    cliResults("check", tiled)
      .filter(({ valid }) => !valid)
      .map(({ id }) => id),
    [],
  );
});

test("simulate and search answer alike natively and in WASM", () => {
  for (const verb of ["simulate", "search"]) {
    assert.ok(answersOfBoth(verb, dataLines("workloads.jsonl")).some(({ error }) => !error));
  }
  answersOfBoth("simulate", dataLines("measured.jsonl"));
});

test("run gives the same bits natively and in WASM", () => {
  const typed = (input, output, chip) => ({
    ...fp16Request(70, 130, 192, chip),
    a: { dtype: input },
    b: { dtype: input, transpose: true },
    c: { dtype: output },
  });
  const requests = [
    typed("fp16", "fp16", "910b1"),
    typed("bf16", "fp32", "910b3"),
    typed("int8", "int32", "310p3"),
    typed("int4", "int32", "910b1"),
    { ...typed("fp8e4m3", "bf16", "950"), scaleA: {}, scaleB: {} },
  ];
  const answers = answersOfBoth(
    "run",
    requests.map((request, id) => ({ id, request, seed: 7 })),
  );
  assert.ok(answers.every(({ matches }) => matches));
});

test("npx cubetile is the same CLI", () => {
  const cases = dataLines("workloads.jsonl");
  assert.deepEqual(cliResults("tile", cases, nodeCli), cliResults("tile", cases));
});
