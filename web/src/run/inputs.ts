// The user's own files, by the name of the array that each one fills.
import type { Case, Language, Verbs } from "cubetile";
import { bytesOf } from "../kit/index.js";

/** The device's output stands in the place of C. */
export const outputName = "c";

export type Files = Readonly<Record<string, File>>;

/** All that decides the numbers. */
export interface Subject {
  case: Case;
  seed: number;
  files: Files;
  lang: Language;
}

type Input = Verbs["run"]["input"] & Verbs["replay"]["input"];

/** The array "scaleA" is filled by the key "inScaleA". */
const keyOf = (name: string) =>
  name === outputName ? "deviceC" : `in${name.charAt(0).toUpperCase()}${name.slice(1)}`;

/** The file that an error's `field` blames. */
export const fileAt = (files: Files, field: string | undefined) =>
  Object.entries(files).find(([name]) => keyOf(name) === field)?.[1];

export async function inputOf({ case: given, seed, files, lang }: Subject): Promise<Input> {
  const arrays = Object.entries(files).map(async ([name, file]) => [
    keyOf(name),
    await bytesOf(file),
  ]);
  return { ...given, seed, lang, ...Object.fromEntries(await Promise.all(arrays)) };
}
