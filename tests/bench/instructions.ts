// Instructions a call over tests/data/workloads.jsonl, counted by callgrind.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { requireProgram, root } from "../../scripts/shell.js";
import { dataLines } from "../support/doors.js";

const valgrind = requireProgram(["valgrind"], "install it with `apt install valgrind`");
for (const name of ["tilerAndCheck", "throughAscendC"]) {
  const { stderr } = spawnSync(
    valgrind,
    [
      ...["--tool=callgrind", "--callgrind-out-file=/dev/null", `--toggle-collect=*::${name}(*`],
      join(root, "build/native/bin/tile_bench"),
      ...[`--benchmark_filter=${name}/1$`, "--benchmark_min_time=0.000001"],
    ],
    { encoding: "utf8" },
  );
  const total = Number(stderr.match(/Collected : (\d+)/)[1]);
  console.log(name, Math.round(total / dataLines("workloads.jsonl").length));
}
