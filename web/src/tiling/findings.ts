// A finding with its one-click fixes.
import type { Case, Finding, Fix } from "cubetile";
import { html } from "lit";
import { note, type View } from "../kit/index.js";

/** "baseK = 64, stepKa = 4" */
export const assignments = (values: object) =>
  Object.entries(values)
    .map(([name, value]) => `${name} = ${Array.isArray(value) ? value.join("×") : value}`)
    .join(", ");

/** The parts of the case that a fix replaces. */
export function applied({ tiling, options }: Fix, shown: Case): Partial<Case> {
  const { request } = shown;
  return {
    ...(tiling && { tiling: { ...shown.tiling, ...tiling } }),
    ...(options && { request: { ...request, options: { ...request.options, ...options } } }),
  };
}

export function findingNote(finding: Finding, t: View["t"], apply: (fix: Fix) => void) {
  const isError = finding.severity === "error";
  const fixes = finding.fixes.map((fix) => {
    const text = assignments({ ...fix.tiling, ...fix.options });
    return html`<button class="fix" @click=${() => apply(fix)}>${t("Set", "设")} ${text}</button>`;
  });
  return note(
    isError ? "bad" : "warn",
    html`<div class="finding" data-rule=${finding.rule}>
      <p>
        <b class=${isError ? "bad" : "warn"}>${isError ? t("Error", "错误") : t("Advice", "建议")}</b>
        <span class="muted">${finding.rule}</span>
      </p>
      <p>${finding.message}</p>
      ${fixes}
    </div>`,
  );
}
