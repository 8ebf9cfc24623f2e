import type { Path } from "../../model/field.ts";

/** A parsed mapping that has not been validated. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Fields)[key];
  }
  return value;
}

/** A copy with the value at `path` replaced, or taken out if it is undefined. Missing parents are made. */
export function withValueAt(root: unknown, path: Path, value: unknown): unknown {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const child = withValueAt(valueAt(root, [key]), rest, value);
  if (typeof key === "number") {
    const items: unknown[] = Array.isArray(root) ? root : [];
    return child === undefined ? items.toSpliced(key, 1) : items.toSpliced(key, 1, child);
  }
  const { [key]: _, ...others } = isFields(root) ? root : {};
  return child === undefined ? others : { ...(isFields(root) && root), [key]: child };
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, index) => path[index] === key);
}

/** From `spec.containers.0.name`. */
export function pathOf(dotted: string): Path {
  return dotted.split(".").map((key) => (/^\d+$/.test(key) ? Number(key) : key));
}

/** As `spec.containers[0].name`. */
export function formatPath(path: Path): string {
  return path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`))
    .join("")
    .replace(/^\./, "");
}
