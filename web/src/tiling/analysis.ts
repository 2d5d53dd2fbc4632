// The core's quick answers about one case, each asked for once however many views show it.
import type { Case, Cubetile, CubetileError, Language, VerbOutput } from "cubetile";
import { attempt, type Outcome } from "../kit/index.js";

const known = new WeakMap<Case, Analysis>();

/** A case from outside, which may be anything, with its names spelled as the forms spell them. */
export function readCase(ct: Cubetile, given: unknown, lang: Language): Outcome<Case> {
  const { request = {}, tiling, features, cache } = Object(given) as Case;
  const parts = { request, tiling: tiling || undefined, features, cache } as Case;
  const { unreadable, error } = Analysis.of(ct, parts, lang);
  if (error && unreadable) return { error };
  return attempt(() => {
    const { applied } = ct.import({ content: JSON.stringify({ request }), lang });
    return { ...parts, request: applied?.request ?? parts.request };
  });
}

export class Analysis {
  /** The case with the tiling to show: its own, completed, or else the tiler's, if there is one. */
  readonly case: Case;
  readonly checked: VerbOutput<"check"> | undefined;
  /** Why there is no tiling to show. */
  readonly error: CubetileError | undefined;

  #tiled: Outcome<VerbOutput<"tile">> | undefined;
  #mapped: Outcome<VerbOutput<"blocks">> | undefined;

  static of(ct: Cubetile, given: Case, lang: Language): Analysis {
    const found = known.get(given);
    return found?.lang === lang ? found : new Analysis(ct, given, lang);
  }

  private constructor(
    private readonly ct: Cubetile,
    readonly given: Case,
    readonly lang: Language,
  ) {
    const tiling = given.tiling ?? this.tiled.value?.tiling ?? this.tiled.value?.unrepaired;
    const checked = tiling && attempt(() => ct.check({ ...given, tiling, complete: true, lang }));
    this.checked = checked?.value;
    this.error = checked ? checked.error : this.tiled.error;
    this.case = { ...given, tiling: this.checked?.tiling ?? tiling };
    known.set(given, this).set(this.case, this);
  }

  /** What the vendor's tiler answers, whatever tiling the case has. */
  get tiled(): Outcome<VerbOutput<"tile">> {
    const { ct, given, lang } = this;
    this.#tiled ??= attempt(() => ct.tile({ ...given, tiling: undefined, lang }));
    return this.#tiled;
  }

  get mapped(): Outcome<VerbOutput<"blocks">> {
    const { ct, error, lang } = this;
    this.#mapped ??= error ? { error } : attempt(() => ct.blocks({ ...this.case, lang }));
    return this.#mapped;
  }

  /** Whether the case itself is at fault, as opposed to being understood and refused. */
  get unreadable(): boolean {
    return this.error?.code === "bad-input" || this.error?.code === "too-large";
  }

  /** The tiler's reasons, each with the fields that it explains. */
  get reasons(): { message: string; fields: string[] }[] {
    const { reasons = [], reasonFields = [] } = this.tiled.value ?? {};
    return reasons.map((message, at) => ({ message, fields: reasonFields[at]?.split(" ") ?? [] }));
  }

  /** The errors of the vendor's own answer. */
  get vendorErrors() {
    return this.tiled.value?.findings.filter(({ severity }) => severity === "error") ?? [];
  }

  get errors() {
    return this.checked?.findings.filter(({ severity }) => severity === "error") ?? [];
  }

  get warnings() {
    return this.checked?.findings.filter(({ severity }) => severity === "warning") ?? [];
  }
}
