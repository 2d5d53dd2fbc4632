// One control of a form, as data.
import type { Words } from "../kit/index.js";
import { isWithin } from "./paths.js";

export interface Field {
  /** Where its value is in the case. */
  path: string;
  label: string;
  meaning: Words;
  /** A list is the names to choose from. */
  kind: "integer" | "list" | "text" | "flag" | readonly string[];
  /** What the core takes if the field is left out. */
  fallback?: string | number | boolean;
  /** Whether emptying the control is a mistake, rather than a way to leave the field out. */
  required?: boolean;
  /** What the up and down keys add. */
  step?: number;
}

/** A field but for its place, which the table that holds it gives. */
export type Spec = Omit<Field, "path" | "label">;

export const spec = (kind: Spec["kind"], meaning: Words, more: Partial<Spec> = {}): Spec => ({
  kind,
  meaning,
  ...more,
});

/** Places each spec at its key within `parent`. */
export const fieldsOf = (parent: string, specs: Record<string, Spec>): Field[] =>
  Object.entries(specs).map(([label, given]) => ({ ...given, label, path: `${parent}.${label}` }));

/** The same spec under several names. */
export const each = <Name extends string>(names: readonly Name[], make: (name: Name) => Spec) =>
  Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Spec>;

/** The core names a field by its path, by its path in the tiling, or as the CATLASS tiler does. */
export const isNamed = ({ path, label }: Field, name: string) =>
  path.startsWith("tiling.")
    ? name === label || isWithin(path, `tiling.${name}`) || name.toLowerCase() === `swizzle${label}`
    : name === path;

export const mentions = (names: readonly string[], field: Field) =>
  names.some((name) => isNamed(field, name));

function wordValue(word: string): unknown {
  if (word === "true" || word === "false") return word === "true";
  if (/^[-+]?\d{1,3}(,\d{3})+$/.test(word)) return Number(word.replaceAll(",", ""));
  return /^([-+]?\d+|0x[\da-f]+)$/i.test(word) ? Number(word) : word;
}

/** What typed text means. Text that means nothing is kept, for the core to refuse by name. */
export function parse(field: Field, typed: string): unknown {
  // A Chinese input method types full-width digits and commas.
  const text = typed.normalize("NFKC").trim();
  if (text === "") return field.required ? text : undefined;
  if (field.kind === "list") return (text.match(/[^\s,[\]]+/g) ?? []).map(wordValue);
  return field.kind === "text" ? text : wordValue(text);
}

export const spell = (value: unknown) =>
  Array.isArray(value) ? value.join(", ") : `${value ?? ""}`;
