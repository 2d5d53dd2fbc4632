import type { Case, CubetileWorker, ImportEntry, ImportResult, Language } from "cubetile";
import { html, nothing } from "lit";
import type { View } from "../kit/index.js";

/** Only what the file says about one of its entries. */
export const foundIn = ({ requests, tilings }: ImportResult, entry: ImportEntry) => ({
  request: entry.request === undefined ? undefined : requests[entry.request],
  tiling: entry.shapes ?? (entry.tiling === undefined ? undefined : tilings[entry.tiling]),
  features: entry.features,
  cache: entry.cache,
});

export type Found = ReturnType<typeof foundIn>;

/** Lays one entry over a case, as importing it alone would. */
export const importEntry = (
  worker: CubetileWorker,
  found: Found,
  { request, tiling }: Case,
  lang: Language,
) => worker.import({ content: JSON.stringify(found), request, tiling, lang });

const rowsPerPage = 50;

/** Shows a long table a page more at a time. */
export class Pager {
  #rows = rowsPerPage;

  constructor(private readonly host: View<object>) {}

  reset(): void {
    this.#rows = rowsPerPage;
  }

  shown<Row>(rows: readonly Row[]): Row[] {
    return rows.slice(0, this.#rows);
  }

  button(rowCount: number) {
    const left = rowCount - this.#rows;
    const more = () => {
      this.#rows += rowsPerPage;
      this.host.requestUpdate();
    };
    return left > 0
      ? html`<button class="link" @click=${more}>${this.host.t(`Show more (${left} left)`, `显示更多（还有 ${left} 项）`)}</button>`
      : nothing;
  }
}
