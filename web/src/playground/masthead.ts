import type { Language } from "cubetile";
import { html, nothing } from "lit";
import { icon, iconButton, type View } from "../kit/index.js";
import { remember } from "./preferences.js";
import { type Story, stories } from "./stories.js";

export type Dialog = "export" | "share" | "help";

interface Actions {
  tell(story: Story): void;
  open(dialog: Dialog): void;
  speak(lang: Language): void;
  offerImport(): void;
}

/** A times B gives C, in their colours. */
const logo = html`<svg viewBox="0 0 16 16" aria-hidden="true">
  <rect y="9" width="7" height="7" rx="1.5" fill="var(--a)" />
  <rect x="9" width="7" height="7" rx="1.5" fill="var(--b)" />
  <rect x="9" y="9" width="7" height="7" rx="1.5" fill="var(--c)" />
</svg>`;

function otherTheme(element: HTMLElement): string {
  const scheme = getComputedStyle(element).colorScheme;
  const followsSystem = scheme.includes("light") && scheme.includes("dark");
  const isDark = followsSystem
    ? matchMedia("(prefers-color-scheme: dark)").matches
    : scheme.includes("dark");
  return isDark ? "light" : "dark";
}

export function masthead(
  page: View<object> & { standalone: boolean },
  { tell, open, speak, offerImport }: Actions,
) {
  const { t, standalone } = page;
  const tool = (name: "import" | "export" | "link", label: string, press: () => void) =>
    html`<button class="quiet" aria-label=${label} @click=${press}>${icon(name)} <span>${label}</span></button>`;
  const other = page.language === "zh" ? "en" : "zh";
  const switchLanguage = () => {
    if (standalone) remember("lang", other);
    speak(other);
  };
  const switchTheme = () => {
    const theme = otherTheme(page);
    if (standalone) remember("theme", theme);
    page.setAttribute("theme", theme);
  };
  return html`<div class="masthead">
    ${standalone ? html`<h1 class="brand">${logo}cubetile</h1>` : html`<p class="brand">${logo}cubetile</p>`}
    <div class="stories" role="group" aria-label=${t("Examples", "示例")}>
      <span class="muted">${t("Try", "试一试")}</span>
      ${stories.map((story) => html`<button @click=${() => tell(story)}>${t(...story.title)}</button>`)}
    </div>
    <div class="tools">
      ${tool("import", t("Paste or drop anything", "粘贴或拖入任意内容"), offerImport)}
      ${tool("export", t("Export", "导出"), () => open("export"))}
      ${standalone ? tool("link", t("Share", "分享"), () => open("share")) : nothing}
      <button class="quiet" lang=${other} @click=${switchLanguage}>${t("中文", "English")}</button>
      ${iconButton("theme", t("Light or dark", "切换明暗"), switchTheme)}
      ${iconButton("help", t("Keys", "快捷键"), () => open("help"))}
    </div>
  </div>`;
}
