import { html } from "lit";
import { literal, type StaticValue } from "lit/static-html.js";
import "../interchange/import-view.js";
import type { View, Words } from "../kit/index.js";
import "../tiling/tiling-view.js";

export interface Tab {
  /** Links hold it, so it never changes. */
  id: string;
  name: Words;
  tag: StaticValue;
  /** The command that answers the same question. */
  verb: string;
  /** Defines the tag, where the first load leaves that out. */
  load?(): Promise<unknown>;
}

export const tabs: readonly [Tab, ...Tab[]] = [
  { id: "tiling", name: ["Overview", "概览"], tag: literal`cubetile-tiling-view`, verb: "check" },
  {
    id: "timing",
    name: ["Timing", "耗时"],
    tag: literal`cubetile-timing-view`,
    verb: "simulate",
    load: () => import("../timing/timing-view.js"),
  },
  {
    id: "search",
    name: ["Search", "搜索"],
    tag: literal`cubetile-search-view`,
    verb: "search",
    load: () => import("../search/search-view.js"),
  },
  {
    id: "run",
    name: ["Run", "运行"],
    tag: literal`cubetile-run-view`,
    verb: "run",
    load: () => import("../run/run-view.js"),
  },
  {
    id: "layouts",
    name: ["Layouts", "布局"],
    tag: literal`cubetile-layout-explorer`,
    verb: "follow",
    load: () => import("../layout/explorer.js"),
  },
  {
    id: "vendors",
    name: ["Vendors", "厂商 tiler"],
    tag: literal`cubetile-vendors-view`,
    verb: "tile",
    load: () => import("../compare/vendors-view.js"),
  },
  {
    id: "compare",
    name: ["Compare", "对比"],
    tag: literal`cubetile-compare-view`,
    verb: "check",
    load: () => import("../compare/compare-view.js"),
  },
  { id: "import", name: ["Import", "导入"], tag: literal`cubetile-import-view`, verb: "check" },
];

export const tabOf = (id: string | undefined): Tab => tabs.find((tab) => tab.id === id) ?? tabs[0];

/** The row of tabs. Arrow keys, Home and End move along it. */
export function tabList(open: Tab, t: View["t"], show: (id: string) => void) {
  const move = (event: KeyboardEvent) => {
    const at = tabs.findIndex(({ id }) => id === open.id);
    const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[
      event.key
    ];
    const tab = index === undefined || event.altKey ? undefined : tabs.at(index);
    if (!tab) return;
    event.preventDefault();
    show(tab.id);
    (event.currentTarget as Element).querySelector<HTMLElement>(`#tab-${tab.id}`)?.focus();
  };
  return html`<div role="tablist" aria-label=${t("Views", "视图")} @keydown=${move}>
    ${tabs.map(
      ({ id, name }) =>
        html`<button role="tab" id="tab-${id}" aria-selected=${id === open.id} tabindex=${id === open.id ? 0 : -1}
          @click=${() => show(id)}>${t(...name)}</button>`,
    )}
  </div>`;
}

/** Shows a newly opened tab from its top, and its name if the row is too long. The page stays put. */
export function revealTab(root: ParentNode): void {
  root.querySelector("[role=tabpanel]")?.scrollTo({ top: 0 });
  const tab = root.querySelector<HTMLElement>("[role=tab][aria-selected=true]");
  const row = tab?.parentElement;
  if (tab && row) row.scrollLeft = tab.offsetLeft - row.offsetLeft - row.clientWidth / 2;
}
