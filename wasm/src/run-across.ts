// One run on several workers. Each has a module and a memory of its own, so a page needs no special
// headers for it.
import type { Verbs } from "./generated/verbs.js";
import type { CubetileWorker, VerbOutput } from "./types.js";

type Runner = Pick<CubetileWorker, "run">;

/** The share of the progress that is left for putting the parts together. */
const joiningShare = 0.15;

function joined(parts: readonly Uint8Array[]): Uint8Array {
  const all = new Uint8Array(parts.reduce((bytes, part) => bytes + part.length, 0));
  let end = 0;
  for (const part of parts) {
    all.set(part, end);
    end += part.length;
  }
  return all;
}

/** Gives what `run` gives, bit for bit, with the cores and the reference shared out. */
export async function runAcross(
  workers: readonly [Runner, ...Runner[]],
  input: Verbs["run"]["input"],
): Promise<VerbOutput<"run">> {
  const [first] = workers;
  // The cores of an invalid tiling may write to the same place, so they must take turns.
  if (workers.length === 1 || input.unchecked) return first.run(input);

  const count = workers.length;
  const done = workers.map(() => 0);
  const shares = await Promise.all(
    workers.map((worker, index) =>
      worker.run({
        ...input,
        share: { index, count },
        progress: (own) => {
          done[index] = own;
          input.progress?.((done.reduce((sum, each) => sum + each) / count) * (1 - joiningShare));
        },
      }),
    ),
  );
  const result = await first.run({
    ...input,
    parts: joined(shares.flatMap(({ part }) => part ?? [])),
    progress: (own) => input.progress?.(1 - (1 - own) * joiningShare),
  });
  const faultCount = shares.reduce((sum, share) => sum + share.faultCount, 0);
  return {
    ...result,
    matches: result.matches && faultCount === 0,
    simulateMs: result.simulateMs + Math.max(...shares.map(({ simulateMs }) => simulateMs)),
    faultCount,
    faults: shares.flatMap(({ faults }) => faults),
  };
}
