// Lets a run go back to an earlier state. What is reachable from its root is saved without being asked, so new state is
// right by default; what a large cluster has thousands of is saved only when it is about to change.

/** A pod, node, budget or controller. Whoever changes one that may be older than the branch saves it first. */
export interface SavedOnChange {
  /** The branch that has saved it, or in which it was made. */
  savedIn: number;
}

type Fields = Record<string, unknown>;

interface Branch {
  id: number;
  saved: Set<object>;
  undos: (() => void)[];
}

/** For a cache that is made too often for `skip`. Saving does not look inside it. */
export interface NeverSaved {
  readonly neverSaved: true;
}

/** An object from the text, a template or definition made from one, or a reference to a field. No run changes these. */
function isInput(value: object): boolean {
  if (Object.getPrototypeOf(value) !== Object.prototype) return false;
  return "spec" in value || "metadata" in value || ("object" in value && ("path" in value || "podSpec" in value));
}

function sameOrder(now: Iterable<unknown>, before: readonly unknown[]): boolean {
  let at = 0;
  for (const item of now) if (item !== before[at++]) return false;
  return at === before.length;
}

/** Copies one level, and gives the function that puts it back. `visit` gets all that the value holds. */
function copyOf(value: object, visit: (held: unknown) => void): () => void {
  if (Array.isArray(value) || value instanceof Set) {
    const items: unknown[] = [...value];
    items.forEach(visit);
    return () => {
      if (sameOrder(value, items)) return;
      if (value instanceof Set) value.clear();
      else value.length = 0;
      for (const item of items) value instanceof Set ? value.add(item) : value.push(item);
    };
  }
  if (value instanceof Map) {
    const [keys, values] = [[...value.keys()], [...value.values()]];
    keys.forEach(visit);
    values.forEach(visit);
    return () => {
      if (sameOrder(value.keys(), keys) && sameOrder(value.values(), values)) return;
      value.clear();
      for (let i = 0; i < keys.length; i++) value.set(keys[i], values[i]);
    };
  }
  if (ArrayBuffer.isView(value)) {
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    const before = bytes.slice();
    return () => bytes.set(before);
  }
  const fields = value as Fields;
  const before = { ...fields };
  let count = 0;
  for (const key in before) {
    count++;
    visit(before[key]);
  }
  return () => {
    let found = 0;
    for (const key in fields) {
      const held = before[key];
      if (held === undefined && !(key in before)) delete fields[key];
      else {
        found++;
        if (fields[key] !== held) fields[key] = held;
      }
    }
    if (found < count) Object.assign(fields, before);
  };
}

export class UndoLog {
  /** The open branch, or 0. */
  branch = 0;
  private readonly open: Branch[] = [];
  private branches = 0;
  private readonly skipped = new WeakSet<object>([this]);
  private readonly lists: unknown[][] = [];

  /** For what never changes, is only a cache, or is put back by other means. Saving does not look inside it. */
  skip<Value extends object>(value: Value): Value {
    this.skipped.add(value);
    return value;
  }

  /** For a list that is only added to, and whose items do not change or are saved on change. It is cut back to length. */
  growing<Item>(list: Item[] = []): Item[] {
    this.lists.push(list);
    return this.skip(list);
  }

  /** Saves the item and all that it holds, short of other items that are saved on change. */
  save(item: object): void {
    if (this.branch === 0) return;
    if (!("savedIn" in item)) this.copy(item, this.visit);
    else if (item.savedIn !== this.branch) {
      this.copy(item, this.visit);
      item.savedIn = this.branch;
    }
  }

  /** Saves which members a collection has, and in what order. */
  saveMembers(collection: unknown[] | Set<unknown>): void {
    if (this.branch !== 0) this.copy(collection, () => {});
  }

  /** Changes one entry of a map that is skipped. */
  set<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): void {
    if (this.branch !== 0) {
      const before = map.get(key);
      this.open.at(-1)!.undos.push(() => (before === undefined ? map.delete(key) : map.set(key, before)));
    }
    map.set(key, value);
  }

  begin(root: object): void {
    const undos = this.lists.map((list) => {
      const { length } = list;
      return () => {
        list.length = length;
      };
    });
    this.branch = ++this.branches;
    this.open.push({ id: this.branch, saved: new Set(), undos });
    this.save(root);
  }

  /** Puts back all that has been saved since the last `begin`. */
  rollBack(): void {
    const { undos } = this.open.pop()!;
    this.branch = this.open.at(-1)?.id ?? 0;
    for (let i = undos.length - 1; i >= 0; i--) undos[i]!();
  }

  private copy(value: object, visit: (held: unknown) => void): void {
    const { saved, undos } = this.open.at(-1)!;
    if (saved.size < saved.add(value).size) undos.push(copyOf(value, visit));
  }

  private readonly visit = (value: unknown): void => {
    if (typeof value !== "object" || value === null || "savedIn" in value || "neverSaved" in value) return;
    if (!isInput(value) && !this.skipped.has(value)) this.copy(value, this.visit);
  };
}
