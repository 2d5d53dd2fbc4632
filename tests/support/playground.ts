// The playground as its users find their way about it: by roles, labels and words.
import { readFileSync } from "node:fs";
import type { Locator, Page } from "playwright-core";

export { fragmentOf as linkTo } from "../../web/src/playground/link.js";

export const verdict = (page: Page | Locator) =>
  page.getByRole("status", { name: /^(Verdict|结论)$/ });

/** Waits until some text is on screen. */
export const shows = (where: Page | Locator, text: string | RegExp) =>
  where.getByText(text).filter({ visible: true }).first().waitFor();

export const requestField = (page: Page | Locator, label: string) =>
  page.locator("cubetile-request-form").getByLabel(label, { exact: true });

export const tilingField = (page: Page | Locator, label: string) =>
  page.locator("cubetile-tiling-form").getByLabel(label, { exact: true });

export const button = (where: Page | Locator, name: string | RegExp) =>
  where.getByRole("button", { name, exact: true });

export const openTab = (page: Page, name: string) =>
  page.getByRole("tab", { name, exact: true }).click();

/** Types each value into the field of its name. */
export async function fill(page: Page, field: typeof tilingField, values: Record<string, number>) {
  for (const [label, value] of Object.entries(values)) await field(page, label).fill(`${value}`);
}

/** Presses Ctrl+V on the page, with this on the clipboard. */
export async function paste(page: Page, text: string) {
  await verdict(page).waitFor();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("Control+V");
}

export async function drop(page: Page, name: string, content: Uint8Array) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      return transfer;
    },
    [name, [...content]] as const,
  );
  await verdict(page).dispatchEvent("drop", { dataTransfer });
}

/** The file that pressing a button downloads. */
export async function saved(page: Page, pressed: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), pressed.click()]);
  return readFileSync(await download.path());
}

/** A headline figure, by its caption. */
export const figure = (page: Page, caption: string) =>
  page
    .locator(".stats > div")
    .filter({ has: page.getByText(caption, { exact: true }) })
    .locator("dd");

/** The cells of a table's row, by its heading. */
export const cells = (page: Page, heading: string) =>
  page
    .getByRole("row")
    .filter({ has: page.getByRole("rowheader", { name: heading, exact: true }) })
    .getByRole("cell");
