// The playground's whole state as a URL fragment: `#v1.` and then JSON in base64url.
// Stored links must open in every later release, so a new version adds a reader and removes none.
import type { Case, Language } from "cubetile";

export interface PlaygroundState {
  /** Without a tiling, it follows the vendor's tiler. */
  case: Case;
  tab?: string;
  /** The state of each tab's view. */
  views?: Record<string, object>;
  /** Only if it was chosen; otherwise each reader gets the browser's. */
  lang?: Language;
}

/** Far above any real link, and far below what would stall the page. */
const longestLink = 1 << 18;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function fragmentOf(state: PlaygroundState): string {
  const bytes = new TextEncoder().encode(JSON.stringify(state));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v1.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

function jsonIn(base64url: string): unknown {
  try {
    const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(binary, (c) => c.charCodeAt(0))));
  } catch {
    return undefined;
  }
}

export type LinkFault = "damaged" | "newer";

/** The case is not looked into: that is for the core. */
export function stateOf(fragment: string): PlaygroundState | LinkFault {
  const [, version, payload = ""] = /^#v(\d+)\.(.*)$/.exec(fragment) ?? [];
  if (Number(version) > 1) return "newer";
  const json = version === "1" && payload.length <= longestLink ? jsonIn(payload) : undefined;
  if (!isObject(json) || !isObject(json.case)) return "damaged";
  const views = Object.entries(isObject(json.views) ? json.views : {});
  return {
    case: json.case as Case,
    tab: typeof json.tab === "string" ? json.tab : undefined,
    views: Object.fromEntries(views.filter((view): view is [string, object] => isObject(view[1]))),
    lang: json.lang === "en" || json.lang === "zh" ? json.lang : undefined,
  };
}
