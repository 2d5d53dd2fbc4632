// Places in a case, spelled as the core's errors spell them: `request.a.dtype`, `tiling.l1[0]`.
type Container = Record<string, unknown>;

const keysOf = (path: string) => path.match(/\w+/g) ?? [];

export const valueAt = (root: unknown, path: string): unknown =>
  keysOf(path).reduce((value, key) => (value as Container | undefined)?.[key], root);

/** A copy with one value replaced. `undefined` removes it. */
export function withValue<T>(root: T, path: string, value: unknown): T {
  const replace = (within: unknown, [key, ...rest]: string[]): unknown => {
    if (key === undefined) return value;
    const copy = (Array.isArray(within) ? [...within] : { ...(within as object) }) as Container;
    copy[key] = replace(copy[key], rest);
    if (copy[key] === undefined) delete copy[key];
    return copy;
  };
  return replace(root, keysOf(path)) as T;
}

/** Whether `path` is `outer` or lies inside it. */
export const isWithin = (path: string, outer: string) =>
  path.startsWith(outer) && !/\w/.test(path.charAt(outer.length));
