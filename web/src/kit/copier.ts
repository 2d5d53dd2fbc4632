import { html } from "lit";
import type { View } from "./view.js";

const confirmationMs = 1500;

/** A button that copies text and says whether it did. */
export class Copier {
  #outcome: "copied" | "refused" | undefined;

  constructor(private readonly host: View<object>) {}

  render(text: string) {
    const { t } = this.host;
    const label = {
      ready: t("Copy", "复制"),
      copied: t("Copied", "已复制"),
      refused: t("Not allowed: select the text", "浏览器不允许，请手动选择"),
    }[this.#outcome ?? "ready"];
    return html`<button class="primary" aria-live="polite" @click=${() => this.#copy(text)}>${label}</button>`;
  }

  async #copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.#show("copied");
    } catch {
      this.#show("refused");
    }
    setTimeout(() => this.#show(undefined), confirmationMs);
  }

  #show(outcome: "copied" | "refused" | undefined): void {
    this.#outcome = outcome;
    this.host.requestUpdate();
  }
}
