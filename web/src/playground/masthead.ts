import type { Language } from "cubetile";
import { html, nothing } from "lit";
import { icon, iconButton, type View } from "../kit/index.js";
import { type Story, stories } from "./stories.js";

export type Dialog = "export" | "share" | "help";

interface Actions {
  tell(story: Story): void;
  open(dialog: Dialog): void;
  speak(lang: Language): void;
}

/** A times B gives C, in their colours. */
const logo = html`<svg viewBox="0 0 16 16" aria-hidden="true">
  <rect y="9" width="7" height="7" rx="1.5" fill="var(--a)" />
  <rect x="9" width="7" height="7" rx="1.5" fill="var(--b)" />
  <rect x="9" y="9" width="7" height="7" rx="1.5" fill="var(--c)" />
</svg>`;

function switchTheme(element: HTMLElement): void {
  const scheme = getComputedStyle(element).colorScheme;
  const followsSystem = scheme.includes("light") && scheme.includes("dark");
  const isDark = followsSystem
    ? matchMedia("(prefers-color-scheme: dark)").matches
    : scheme.includes("dark");
  element.setAttribute("theme", isDark ? "light" : "dark");
}

export function masthead(
  page: View<object> & { standalone: boolean },
  { tell, open, speak }: Actions,
) {
  const { t, standalone } = page;
  const tool = (dialog: Dialog, name: "export" | "link", label: string) =>
    html`<button class="quiet" aria-label=${label} @click=${() => open(dialog)}>${icon(name)} <span>${label}</span></button>`;
  const other = page.language === "zh" ? "en" : "zh";
  return html`<div class="masthead">
    ${standalone ? html`<h1 class="brand">${logo}cubetile</h1>` : html`<p class="brand">${logo}cubetile</p>`}
    <div class="stories" role="group" aria-label=${t("Examples", "示例")}>
      <span class="muted">${t("Try", "试一试")}</span>
      ${stories.map((story) => html`<button class="quiet" @click=${() => tell(story)}>${t(...story.title)}</button>`)}
    </div>
    <div class="tools">
      ${tool("export", "export", t("Export", "导出"))}
      ${standalone ? tool("share", "link", t("Share", "分享")) : nothing}
      <button class="quiet" lang=${other} @click=${() => speak(other)}>${t("中文", "English")}</button>
      ${iconButton("theme", t("Light or dark", "切换明暗"), () => switchTheme(page))}
      ${iconButton("help", t("Keys", "快捷键"), () => open("help"))}
    </div>
  </div>`;
}
