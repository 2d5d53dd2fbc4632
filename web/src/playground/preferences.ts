// The theme and language that this browser's user last chose. They are the attributes of those names.
const names = ["theme", "lang"] as const;

/** A browser may forbid storage. The choice then lasts as long as the page. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

export const remember = (name: (typeof names)[number], value: string) =>
  withStorage((storage) => storage.setItem(`cubetile-${name}`, value));

export const recall = (element: Element) =>
  withStorage((storage) => {
    for (const name of names) {
      const value = storage.getItem(`cubetile-${name}`);
      if (value) element.setAttribute(name, value);
    }
  });
