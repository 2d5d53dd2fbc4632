// clang-tidy over every translation unit. A file that passed is skipped until it, a header of ours
// that it includes, or the settings change.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { root } from "./shell.js";

export interface TidyJob {
  file: string;
  args: string[];
}

// The builds report compiler warnings, for the compilers that the project supports.
const flags = ["--quiet", "--extra-arg=-w"];
const includeFolders = ["core/include", "core/src", "native/include", "native/cli", "tests"];
const passes = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
  "cubetile/tidy-passes",
);

/** Adds the text of a file, and of our headers that it reaches, to `texts`. */
function gather(file: string, texts: Map<string, string>): Map<string, string> {
  if (texts.has(file)) return texts;
  const text = readFileSync(join(root, file), "utf8");
  texts.set(file, text);
  for (const [, name = ""] of text.matchAll(/^#\s*include ["<](.+?)[">]/gm)) {
    const header = [dirname(file), ...includeFolders]
      .map((folder) => join(folder, name))
      .find((path) => name.includes(".") && existsSync(join(root, path)));
    if (header) gather(header, texts);
  }
  return texts;
}

function markOf({ file }: TidyJob): string {
  const texts = gather(file, gather(".clang-tidy", new Map()));
  return join(
    passes,
    createHash("sha256")
      .update(JSON.stringify([...texts]))
      .digest("hex"),
  );
}

/** Whether every file is clean. */
export async function tidy(program: string, jobs: TidyJob[]): Promise<boolean> {
  mkdirSync(passes, { recursive: true });
  const queue = jobs
    .map((job) => ({ ...job, mark: markOf(job) }))
    .filter(({ mark }) => !existsSync(mark));
  let clean = true;
  const work = async () => {
    for (let job = queue.shift(); job; job = queue.shift()) {
      console.error(`${job.file} (${queue.length} to go)`);
      try {
        await promisify(execFile)(program, [...flags, job.file, ...job.args], { cwd: root });
        writeFileSync(job.mark, "");
      } catch (error) {
        console.error((error as { stdout: string }).stdout || error);
        clean = false;
      }
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return clean;
}
