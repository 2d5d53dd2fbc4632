import assert from "node:assert/strict";
import { test } from "node:test";
import {
  asJson,
  cli,
  cliResults,
  fp16Request,
  jsonLines,
  loadWatchingMemory,
  nativeCli,
  nodeCli,
} from "../support/doors.js";

const { ct, memory } = await loadWatchingMemory();

const good = fp16Request(256, 512, 128);
const nested = (depth: number) => JSON.parse("[".repeat(depth) + "]".repeat(depth));
const badRequests = [
  ...[0, -1, 1.5, 2 ** 31, 1e300, "8", [], true].map((m) => [{ m }, /request\.m: .*whole number/]),
  [{ chip: "910z" }, /request\.chip: unknown name "910z"/],
  [{ chip: { base: "950", cores: 4097 } }, /request\.chip\.cores: .*4096/],
  [{ chip: { base: "950", l1: 0 } }, /request\.chip\.l1: /],
  [{ a: { dtype: "fp17" } }, /request\.a\.dtype: .*did you mean "fp16"/],
  [{ b: "fp16" }, /request\.b: must be an object/],
  [{ c: undefined }, /request\.c: is required/],
  [{ options: { splitk: true } }, /request\.options\.splitk: .*"splitK"/],
  [{ options: { splitK: 1 } }, /request\.options\.splitK: must be true or false/],
  [{ options: nested(200) }, /nest at most/],
];

for (const verb of ["tile", "check", "simulate", "run", "search"]) {
  test(`${verb} names the cause of a bad request through every door`, () => {
    const cases = badRequests.map(([change], id) => ({ id, request: { ...good, ...change } }));
    const doors = [
      cliResults(verb, cases),
      cliResults(verb, cases, nodeCli),
      cases.map((each) => asJson(ct[verb], each)),
    ];
    for (const answers of doors) {
      badRequests.forEach(([, cause], index) => {
        assert.match(answers[index].error.message, cause);
      });
    }
  });
}

test("every verb throws a coded error for what is not a case, and works afterwards", () => {
  const cyclic = { request: {} };
  cyclic.request = cyclic;
  for (const verb of Object.keys(ct).filter((name) => name !== "catalog")) {
    for (const input of [
      undefined,
      null,
      7,
      "x",
      [],
      {},
      cyclic,
      { request: { ...good, k: Number.NaN } },
    ]) {
      assert.throws(
        () => ct[verb](input),
        (error) => error instanceof Error && Boolean(error.code),
        verb,
      );
    }
  }
  assert.equal(ct.tile(good).vendor.M, 256);
});

test("a bad line does not stop the rest", () => {
  const line = JSON.stringify({ id: "good", ...good });
  const input = [`\uFEFF${line}`, line.slice(0, 40), "", "x".repeat(3 << 20), "[1]", line].join(
    "\r\n",
  );
  for (const program of [nativeCli, nodeCli]) {
    const { stdout, status } = cli(["tile", "--jsonl"], { input, program });
    assert.deepEqual(
      jsonLines(stdout).map(({ id, error }) => error?.cause ?? id),
      ["good", "input.truncated", "input.too-long", "input.type", "good"],
    );
    assert.equal(status, 2);
  }
});

test("the exit status tells invalid from not understood", () => {
  const statusOf = (line: string) => cli(line.split(" ")).status;
  assert.equal(statusOf("tile 512x512x512"), 0);
  assert.equal(statusOf("tile 512x512x512 --option baseM=17"), 1);
  assert.equal(statusOf("check 512x512x512 --set baseM=4096"), 1);
  for (const line of [
    "tile 512x512",
    "tile 0x1x1",
    "tile missing.json",
    "tile 8x8x8 --frob",
    "frob",
    "check .",
  ]) {
    assert.equal(statusOf(line), 2, line);
  }
});

test("memory stays flat over 100,000 calls", () => {
  const calls = [
    () => ct.tile(good),
    () => ct.layout({ expr: "zN(fp16,64,128)" }),
    () => assert.throws(() => ct.tile({ ...good, m: 0 })),
    () => assert.throws(() => ct.layout({ expr: "(4,2):(1" })),
  ];
  const callMany = (count: number) => {
    for (let call = 0; call < count; call++) calls[call % calls.length]();
  };
  callMany(100);
  const before = memory.buffer.byteLength;
  callMany(100_000);
  assert.equal(memory.buffer.byteLength, before);
});
