// Running programs, and saying what is happening.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "..");

export function fail(line: string): never {
  console.error(`cubetile: ${line}`);
  process.exit(1);
}

export function step(title: string): void {
  console.error(`\n== ${title}`);
}

export function which(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function requireProgram(names: string[], howToGetIt: string): string {
  return which(...names) ?? fail(`${names[0]} is needed: ${howToGetIt}`);
}

/** Runs a program in the project's root, and stops the script if it fails. */
export function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  // `npm pack --json` builds too, and needs standard output for itself.
  const out = process.env.npm_lifecycle_event === "prepare" ? 2 : 1;
  const { status, error } = spawnSync(program, args, {
    cwd: root,
    stdio: ["ignore", out, 2],
    env: { ...process.env, ...env },
  });
  if (status !== 0) fail(`${program} failed${error ? `: ${error.message}` : ""}`);
}

export function output(program: string, args: string[], env: NodeJS.ProcessEnv = {}): string {
  const options = { cwd: root, encoding: "utf8", env: { ...process.env, ...env } } as const;
  return spawnSync(program, args, options).stdout ?? "";
}
