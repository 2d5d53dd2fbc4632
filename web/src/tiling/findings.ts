// A finding with its one-click fixes.
import type { Case, Finding, Fix } from "cubetile";
import { html, nothing } from "lit";
import { note, type View } from "../kit/index.js";
import { assignments } from "./names.js";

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
        <code class="muted" title=${finding.requirement}>${finding.rule}</code>
      </p>
      <p>${finding.message}</p>
      ${fixes.length > 0 ? html`<div class="fixes">${fixes}</div>` : nothing}
    </div>`,
  );
}
