// Numbers as people read them. Units and digits are the same in both languages.
const grouped = new Intl.NumberFormat("en-US");
const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const oneDecimal = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });

/** 1,234,567 */
export const count = (value: number) => grouped.format(value);

/** Three significant digits, for an estimate. */
export const rounded = (value: number) => threeDigits.format(value);

const byteUnits = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];

/** 1.5 KiB */
export function bytes(value: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(value, 1)) / 10), byteUnits.length - 1);
  return `${oneDecimal.format(value / 1024 ** power)} ${byteUnits[power]}`;
}

/** 12.3 µs, 4.56 ms */
export function time(us: number): string {
  if (us >= 1e6) return `${rounded(us / 1e6)} s`;
  return us >= 1e3 ? `${rounded(us / 1e3)} ms` : `${rounded(us)} µs`;
}

/** 0.875 is 87.5%. */
export const percent = (share: number) => `${oneDecimal.format(share * 100)}%`;

/** 128 × 256 × 64 */
export const shape = (...extents: readonly number[]) => extents.join(" × ");

/** "1 block", "24 blocks" */
export const plural = (value: number, noun: string) =>
  `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
