// Tells whether a branch has left anything behind, and where.

/** What may differ after a branch: the log itself, and caches that are right for any state. */
const CACHES = new Set(["undo", "savedIn", "plan", "byTemplate", "compiled", "known"]);
/** The rest of the snapshot is derived from these. */
const KEPT_OF_SNAPSHOT = new Set(["claims"]);

function entriesOf(value: object): [string, unknown][] {
  if (value instanceof Map)
    return [...value].flatMap(([key, held], i): [string, unknown][] => [
      [`key${i}`, key],
      [typeof key === "string" ? key : String(i), held],
    ]);
  if (value instanceof Set) return Object.entries([...value]);
  const isSnapshot = value.constructor?.name === "Snapshot";
  return Object.entries(value).filter(([key]) => (isSnapshot ? KEPT_OF_SNAPSHOT.has(key) : !CACHES.has(key)));
}

/** Every value that can be reached from the root, by the shortest path to it. */
export function stateOf(root: object): Map<string, unknown> {
  const state = new Map<string, unknown>();
  const paths = new Map<object, string>([[root, ""]]);
  for (const [object, path] of paths)
    for (const [key, value] of entriesOf(object)) {
      if (value !== undefined) state.set(`${path}.${key}`, value);
      if (typeof value === "object" && value !== null && !paths.has(value)) paths.set(value, `${path}.${key}`);
    }
  return state;
}

export function differences(before: Map<string, unknown>, after: Map<string, unknown>): string[] {
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths].filter((path) => !Object.is(before.get(path), after.get(path))).slice(0, 10);
}
