/** `150,000`. */
export function figure(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 pod`, `5,000 pods`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${count === 1 ? one : many}`;
}

/** `a`, `a and b`, `a, b and 3 more`. */
export function listOf(items: readonly string[], most = 4, total = items.length): string {
  const shown = total > most ? [...items.slice(0, most - 1), `${total - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : (shown[0] ?? "");
}

/** The name in `namespace/name`. */
export function bareName(key: string): string {
  return key.slice(key.indexOf("/") + 1);
}

/** `namespace/name` as steps and kubectl write it: the default namespace goes without saying. */
export function shortName(key: string): string {
  return key.replace(/^default\//, "");
}
