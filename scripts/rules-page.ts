// `npx tsx scripts/rules-page.ts` rewrites the tables of docs/rules.md from the core's rule table.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { VerbOutput } from "../wasm/src/types.js";
import { output, root } from "./shell.js";

export const rulesPage = join(root, "docs/rules.md");

export function withCurrentTables(page: string): string {
  const cli = join(root, "build/native/bin/cubetile");
  const { rules }: VerbOutput<"catalog"> = JSON.parse(output(cli, ["chips", "--json"]));
  const section = (title: string, wanted: string) => [
    ...[`## ${title}`, "", "| Rule | Form | Requires |", "| --- | --- | --- |"],
    ...rules
      .filter(({ severity }) => severity === wanted)
      .map(
        ({ name, forms, requirement }) => `| \`${name}\` | ${forms.join(", ")} | ${requirement} |`,
      ),
    "",
  ];
  const tables = [...section("Errors", "error"), ...section("Warnings", "warning")];
  return page.split("## Errors")[0] + tables.join("\n");
}

if (process.argv[1] === import.meta.filename)
  writeFileSync(rulesPage, withCurrentTables(readFileSync(rulesPage, "utf8")));
