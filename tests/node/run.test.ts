// A run through each door: the command's files, the WASM module's bits, and several workers.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { load, runAcross } from "../../dist/index.js";
import { cli, cliResults, fp16Request, scratchFolder } from "../support/doors.js";

const ct = await load();
const cwd = scratchFolder();

const typed = (input: string, output: string, more = {}) => ({
  ...fp16Request(70, 130, 192),
  a: { dtype: input },
  b: { dtype: input, transpose: true },
  c: { dtype: output },
  ...more,
});
const splitK = {
  request: typed("fp16", "fp16", { options: { splitK: true } }),
  tiling: { singleCoreM: 48, singleCoreN: 80, singleCoreK: 64, baseM: 32, baseN: 48, baseK: 32 },
};

function runCase(given: object, ...flags: string[]) {
  writeFileSync(join(cwd, "case.json"), JSON.stringify(given));
  return cli(["run", "case.json", ...flags], { cwd });
}

test("the command takes raw arrays and writes C", () => {
  writeFileSync(join(cwd, "a.bin"), Int8Array.of(1, 2, 3, 4, 5, -6));
  writeFileSync(join(cwd, "b.bin"), Int8Array.of(1, 10, 100));
  writeFileSync(join(cwd, "bias.bin"), Int32Array.of(7000));
  const request = typed("int8", "int32", { m: 2, n: 1, k: 3, bias: { dtype: "int32" } });
  const files = ["--in-a", "a.bin", "--in-b", "b.bin", "--in-bias", "bias.bin"];
  assert.equal(runCase(request, ...files, "--out", "c.bin").status, 0);
  assert.deepEqual(readFileSync(join(cwd, "c.bin")), Buffer.from(Int32Array.of(7321, 6454).buffer));

  const { status, stderr } = runCase({ ...request, k: 4 }, ...files, "--out", "none.bin");
  assert.equal(status, 2);
  assert.match(stderr, /a\.bin: expected 8 bytes .* has 6/);
  assert.ok(!existsSync(join(cwd, "none.bin")));
});

test("the command saves a device test, and judges the device's output", () => {
  const request = typed("fp16", "fp32", { bias: { dtype: "fp32" } });
  runCase(request, "--save", "data");
  assert.deepEqual(readdirSync(join(cwd, "data")), ["a.bin", "b.bin", "bias.bin", "golden.bin"]);
  assert.equal(runCase(request, "--device-c", "data/golden.bin").status, 0);
  const { status, stdout } = runCase(request, "--device-c", "data/golden.bin", "--seed", "2");
  assert.equal(status, 1);
  assert.match(stdout, /The simulated C matches.*The device's C is WRONG/s);
});

test("the command runs an invalid tiling only when told to, and fails either way", () => {
  const given = { ...splitK, request: typed("fp16", "fp16") };
  const refused = runCase(given, "--json");
  assert.deepEqual([refused.status, JSON.parse(refused.stdout).error.code], [1, "invalid-tiling"]);
  const forced = runCase(given, "--json", "--unchecked");
  assert.deepEqual([forced.status, JSON.parse(forced.stdout).simulated.pattern], [1, "k-slice"]);
});

test("native and WASM give the same bits wherever products are exact in fp32", () => {
  const chip = "ascend950";
  const cases = [
    typed("fp16", "fp32", { bias: { dtype: "fp16" } }),
    typed("fp16", "fp16", { tiler: "catlass" }),
    typed("bf16", "bf16"),
    typed("fp32", "fp32", { options: { hf32: true } }),
    typed("int8", "int8", { options: { dequant: "vector" } }),
    typed("int8", "fp16", { options: { dequant: "scalar", sparse: true } }),
    typed("int4", "int32"),
    typed("fp8e5m2", "fp8e4m3", { chip }),
    typed("hifp8", "hifp8", { chip }),
    typed("fp8e4m3", "fp32", { chip, scaleA: {}, scaleB: {} }),
    typed("fp4e2m1", "bf16", { chip, scaleA: {}, scaleB: {} }),
    typed("fp4e1m2", "fp16", { chip, scaleA: {}, scaleB: {} }),
  ].map((request) => ({ request }));
  const all = [...cases, splitK];
  assert.deepEqual(
    all.map((each) => ct.run(each)).map(({ checksum, maxError }) => [true, checksum, maxError]),
    cliResults("run", all).map(({ matches, checksum, maxError }) => [matches, checksum, maxError]),
  );
});

test("WASM widens every fp16 code to its value", () => {
  const codes = Uint16Array.from({ length: 65536 }, (_, code) => code);
  const request = fp16Request(codes.length, 1, 1);
  const { simulated } = ct.run({ request, inA: codes, inB: Uint16Array.of(0x3c00) });
  assert.equal(simulated.pattern, "identical");
});

test("several workers give what one gives", async () => {
  const worker = { run: async (input) => ct.run(input) };
  const reports: number[] = [];
  const input = { ...splitK, errorMap: true, keepOutputs: true };
  const progress = (done: number) => reports.push(done);
  const shared = await runAcross([worker, worker, worker], { ...input, progress });
  assert.deepEqual({ ...shared, simulateMs: 0 }, { ...ct.run(input), simulateMs: 0 });
  assert.deepEqual(
    reports,
    reports.toSorted((left, right) => left - right),
  );
  assert.equal(reports.at(-1), 1);
});
