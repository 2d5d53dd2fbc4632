import type { Case, CubetileWorker, ImportEntry, ImportResult, Language } from "cubetile";

/** Only what the file says about one of its entries. */
export const foundIn = ({ requests, tilings }: ImportResult, entry: ImportEntry) => ({
  request: entry.request === undefined ? undefined : requests[entry.request],
  tiling: entry.shapes ?? (entry.tiling === undefined ? undefined : tilings[entry.tiling]),
});

/** Lays one entry over a case, as importing it alone would. */
export const importEntry = (
  worker: CubetileWorker,
  found: ReturnType<typeof foundIn>,
  { request, tiling }: Case,
  lang: Language,
) => worker.import({ content: JSON.stringify(found), request, tiling, lang });
