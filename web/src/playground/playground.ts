import type { Case, CubetileError } from "cubetile";
import { nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { html } from "lit/static-html.js";
import "../forms/request-form.js";
import "../forms/tiling-form.js";
import "../interchange/export-view.js";
import type { ImportView } from "../interchange/import-view.js";
import { Copier, format, iconButton, note, type Tone, View, type Words } from "../kit/index.js";
import { Analysis, readCase } from "../tiling/analysis.js";
import { chipName } from "../tiling/names.js";
import { AddressBar } from "./address-bar.js";
import { help } from "./help.js";
import { Intake } from "./intake.js";
import { fragmentOf, type LinkFault, type PlaygroundState, stateOf } from "./link.js";
import { type Dialog, masthead } from "./masthead.js";
import { recall } from "./preferences.js";
import { openingCase, type Story } from "./stories.js";
import { styles } from "./styles.js";
import { revealTab, type Tab, tabList, tabOf, tabs } from "./tabs.js";
import "./verdict-bar.js";

const linkFaults: Record<LinkFault, Words> = {
  damaged: [
    "This link is damaged, perhaps cut short, so here is the default view.",
    "该链接已损坏（可能被截断），现显示默认视图。",
  ],
  newer: [
    "This link is from a newer cubetile, so here is the default view.",
    "该链接来自更新版本的 cubetile，现显示默认视图。",
  ],
};

const unfetchedView: Words = [
  "This view could not be fetched. Reload the page: its address holds your work.",
  "无法载入该视图。请刷新页面，当前状态已保存在地址中。",
];

const noState = {};

/**
 * The whole tool. It owns the case: the forms and views only show it and ask for changes.
 * `change` is dispatched whenever the user has changed `case` or `state`.
 */
@customElement("cubetile-playground")
export class Playground extends View<Omit<PlaygroundState, "case">> {
  static override styles = [View.styles, styles];

  /** It is the page: it keeps its state in the URL, and takes the page's pastes, drops and keys. */
  @property({ type: Boolean }) standalone = false;

  /** What was last typed, while the core cannot read it. */
  @state() private draft: { case: Case; error: CubetileError | undefined } | undefined;
  @state() private notice: { tone: Tone; words: Words; cause?: string } | undefined;
  @state() private dialog: Dialog | undefined;

  @query("dialog") private dialogElement!: HTMLDialogElement;
  @query("cubetile-import-view") private importView!: ImportView;

  #analysis!: Analysis;
  #addressBar: AddressBar | undefined;
  /** What the user has done since the last update, which is one step however many its parts. */
  #edit: { continuous: boolean } | undefined;
  #revealed: Tab | undefined;
  readonly #copier = new Copier(this);
  readonly #intake = new Intake(this, {
    content: (content) => {
      this.#show("import");
      this.importView.read(content);
    },
    key: (key) => this.#press(key),
  });

  override get language() {
    return this.state.lang ?? super.language;
  }

  /** A URL fragment that opens the site on this very view. */
  get fragment(): string {
    return fragmentOf({ case: this.case ?? openingCase, ...this.state });
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.hasUpdated && this.standalone) {
      recall(this);
      this.#addressBar = new AddressBar(this, (fragment) => this.#openLink(fragment));
      this.#openLink(location.hash);
    } else if (this.caseChanged(changed) && (!this.case || this.case !== this.#analysis?.given)) {
      this.#adopt(this.case ?? openingCase, ["This case cannot be read.", "无法读取该用例。"]);
    }
    this.#analysis = Analysis.of(this.ct, this.case ?? openingCase, this.language);
  }

  protected override updated(): void {
    if (this.dialog && !this.dialogElement.open) this.dialogElement.showModal();
    if (this.#revealed !== this.#tab) this.#reveal(this.#tab);
    const edit = this.#edit;
    this.#edit = undefined;
    if (edit) this.#addressBar?.record(this.fragment, edit.continuous);
    if (this.standalone) this.#nameDocument();
    if (edit) this.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #reveal(tab: Tab): void {
    this.#revealed = tab;
    revealTab(this.renderRoot);
    tab.load?.().catch(() => (this.notice = { tone: "bad", words: unfetchedView }));
  }

  #nameDocument(): void {
    const { m, n, k, a, chip } = this.#analysis.given.request;
    const title = `${format.shape(m, n, k)} ${a.dtype} · ${chipName(chip)} · cubetile`;
    const lang = this.t("en", "zh-Hans");
    if (document.title !== title) document.title = title;
    if (document.documentElement.lang !== lang) document.documentElement.lang = lang;
  }

  #setCase(readable: Case): void {
    this.case = readable;
    this.#analysis = Analysis.of(this.ct, readable, this.language);
    this.draft = this.notice = undefined;
  }

  /** Takes a case from outside, and says whether it was one. */
  #adopt(given: unknown, complaint: Words): boolean {
    const { value, error } = readCase(this.ct, given, this.language);
    this.#setCase(value ?? openingCase);
    if (error) this.notice = { tone: "bad", words: complaint, cause: error.message };
    return !error;
  }

  #openLink(fragment: string): void {
    const opened = fragment.length > 1 ? stateOf(fragment) : { case: openingCase };
    const { case: linked, ...rest } = typeof opened === "string" ? { case: openingCase } : opened;
    this.state = this.#adopt(linked, linkFaults.damaged) ? rest : {};
    if (typeof opened === "string") this.notice = { tone: "bad", words: linkFaults[opened] };
  }

  #changed(continuous: boolean): void {
    this.#edit = { continuous: continuous && (this.#edit?.continuous ?? true) };
  }

  #setState(changes: Partial<PlaygroundState>, continuous = false): void {
    this.state = { ...this.state, ...changes };
    this.#changed(continuous);
  }

  #show(tab: string): void {
    if (tab !== this.#tab.id) this.#setState({ tab });
  }

  async #offerImport(): Promise<void> {
    this.#show("import");
    await this.updateComplete;
    this.importView.focus();
  }

  get #tab(): Tab {
    return tabOf(this.state.tab);
  }

  #load(event: CustomEvent<Partial<Case>>): void {
    const next = { ...(this.draft?.case ?? this.#analysis.given), ...event.detail };
    const { unreadable, error } = Analysis.of(this.ct, next, this.language);
    if (unreadable) {
      this.draft = { case: next, error };
      return;
    }
    this.#setCase(next);
    this.#changed(this.#intake.typing);
  }

  #tell({ request, edits, tab, lesson }: Story): void {
    const tiling = edits && this.ct.check({ request, tiling: edits, onVendor: true }).tiling;
    this.#setCase({ request, tiling });
    this.notice = { tone: "info", words: lesson };
    this.#setState({ tab });
  }

  #press(key: string): boolean {
    const tab = /^\d$/.test(key) ? tabs[Number(key) - 1] : undefined;
    if (this.dialog) return false;
    if (tab) this.#show(tab.id);
    else if (key === "?") this.dialog = "help";
    else if (key === "e") this.dialog = "export";
    else return false;
    return true;
  }

  override render() {
    const { t, hover, language, draft, standalone } = this;
    const shown = this.#analysis.case;
    const typed = draft ? { ...draft.case, tiling: draft.case.tiling ?? shown.tiling } : shown;
    const error = draft?.error;
    return html`<div
      class="app ${this.#intake.dropping ? "dropping" : ""}"
      role=${standalone ? "main" : "group"}
      aria-label="cubetile"
      data-drop=${t("Drop a log, a dump, C++, a profile or JSON", "松开即可导入日志、dump、C++、profile 或 JSON")}
      @cubetile-load=${this.#load}
      @cubetile-hover=${(event: CustomEvent) => (this.hover = event.detail)}
      @cubetile-layout=${(event: CustomEvent) =>
        this.#setState({ tab: "layouts", views: { ...this.state.views, layouts: event.detail } })}
    >
      ${masthead(this, {
        tell: (story) => this.#tell(story),
        open: (dialog) => (this.dialog = dialog),
        offerImport: () => this.#offerImport(),
        speak: (lang) => this.#setState({ lang }),
      })}
      <cubetile-verdict-bar .analysis=${this.#analysis} .error=${error} lang=${language}></cubetile-verdict-bar>
      <div class="work">
        <div class="forms">
          <div class="column">
            <cubetile-request-form .case=${typed} .analysis=${this.#analysis} .error=${error} .hover=${hover}
              lang=${language}></cubetile-request-form>
          </div>
          <div class="column">
            <cubetile-tiling-form .case=${typed} .analysis=${this.#analysis} .error=${error} .hover=${hover}
              lang=${language}></cubetile-tiling-form>
          </div>
        </div>
        <div class="results">
          ${tabList(this.#tab, t, (id) => this.#show(id))} ${this.#notice()}
          <div role="tabpanel" tabindex="0" aria-labelledby="tab-${this.#tab.id}" class=${draft ? "stale" : ""}>
            ${this.#tab.id === "import" ? nothing : this.#view(this.#tab)} ${this.#view(tabOf("import"))}
          </div>
        </div>
      </div>
      <dialog aria-labelledby="dialog-title" @close=${() => (this.dialog = undefined)}>${this.#dialog()}</dialog>
    </div>`;
  }

  /** Only the open tab's view exists, but for the importer, which holds a file that no link does. */
  #view({ id, tag }: Tab) {
    const keep = (event: CustomEvent<object>) =>
      this.#setState({ views: { ...this.state.views, [id]: event.detail } }, true);
    return html`<${tag}
      ?hidden=${id !== this.#tab.id}
      lang=${this.language}
      .case=${this.#analysis.case}
      .hover=${this.hover}
      .state=${this.state.views?.[id] ?? noState}
      @cubetile-state=${keep}
    ></${tag}>`;
  }

  #notice() {
    if (!this.notice) return nothing;
    const { tone, words, cause } = this.notice;
    const dismiss = iconButton(
      "close",
      this.t("Dismiss", "关闭提示"),
      () => (this.notice = undefined),
    );
    return html`<div class="notice" role="alert">
      ${note(tone, html`<div class="row"><p>${this.t(...words)} ${cause}</p>${dismiss}</div>`)}
    </div>`;
  }

  #dialog() {
    const { t } = this;
    if (!this.dialog) return nothing;
    const [title, content] = {
      help: () => [t("Keys", "快捷键"), help(t)],
      share: () => [t("Share", "分享"), this.#share()],
      export: () => [
        t("Export", "导出"),
        html`<cubetile-export-view .case=${this.#analysis.case} verb=${this.#tab.verb} lang=${this.language}>
        </cubetile-export-view>`,
      ],
    }[this.dialog]();
    return html`<div class="stack">
      <div class="row">
        <h2 id="dialog-title">${title}</h2>
        ${iconButton("close", t("Close", "关闭"), () => this.dialogElement.close())}
      </div>
      ${content}
    </div>`;
  }

  #share() {
    const { t } = this;
    const link = new URL(this.fragment, location.href).href;
    return html`<div class="row">
        <input type="text" readonly aria-label=${t("Link", "链接")} .value=${link}
          @focus=${(event: Event) => (event.target as HTMLInputElement).select()} />
        ${this.#copier.render(link)}
      </div>
      <p class="small muted">
        ${t(
          "The link holds the whole view after its #, a part that browsers never send to a server.",
          "整个视图都保存在链接的 # 之后，浏览器不会把这部分发送给服务器。",
        )}
      </p>`;
  }
}
