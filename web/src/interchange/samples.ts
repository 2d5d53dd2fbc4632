// Something to try the importer on. The times in the profile are made up.
import type { Words } from "../kit/index.js";

const logged = Object.entries({
  M: 1024,
  N: 640,
  Ka: 256,
  Kb: 256,
  singleCoreM: 512,
  singleCoreN: 128,
  singleCoreK: 256,
  baseM: 256,
  baseN: 128,
  baseK: 64,
  depthA1: 10,
  depthB1: 2,
  stepM: 2,
  stepN: 1,
  isBias: 0,
  iterateOrder: 0,
  stepKa: 4,
  stepKb: 1,
}).map(
  ([name, value]) => `[INFO] ASCENDCKERNEL [PrintTilingDataInfo] MatmulTiling: ${name} = ${value}`,
);

const profiled = (name: string, us: number, m: number, n: number, k: number) =>
  `${name},MatMulV2,${us},"""${m},${k};${n},${k}""",FLOAT16;FLOAT16,ND;ND,"""${m},${n}""",FLOAT16,ND`;

export const samples: { name: Words; lines: string[] }[] = [
  { name: ["Tiler log", "Tiler 日志"], lines: logged },
  {
    name: ["C++ setters", "C++ setter"],
    lines: [
      "constexpr uint32_t BASE_K = 32;",
      "tiling.set_baseK(BASE_K);",
      "tiling.set_stepKa(8);",
      "tiling.set_depthA1(2 * 8);",
    ],
  },
  {
    name: ["CATLASS", "CATLASS"],
    lines: [
      "using L1TileShape = GemmShape<128, 256, 256>;",
      "using L0TileShape = GemmShape<128, 256, 64>;",
    ],
  },
  {
    name: ["A made-up profile", "虚构的 profile"],
    lines: [
      "Op Name,OP Type,Task Duration(us),Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,Output Formats",
      profiled("qkv", 190, 1024, 6144, 4096),
      profiled("gate_up", 1150, 1024, 28672, 4096),
      profiled("down", 520, 1024, 4096, 14336),
    ],
  },
];
