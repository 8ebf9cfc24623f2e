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

type Visit = (held: unknown) => void;

function sameOrder(now: Iterable<unknown>, before: readonly unknown[]): boolean {
  let at = 0;
  for (const item of now) if (item !== before[at++]) return false;
  return at === before.length;
}

function copyOfList(list: unknown[], visit?: Visit): () => void {
  const items = list.slice();
  if (visit) items.forEach(visit);
  return () => {
    if (list.length > items.length) list.length = items.length;
    for (let i = 0; i < items.length; i++) list[i] = items[i];
  };
}

function copyOfSet(set: Set<unknown>, visit?: Visit): () => void {
  const items = [...set];
  if (visit) items.forEach(visit);
  return () => {
    if (sameOrder(set, items)) return;
    set.clear();
    for (const item of items) set.add(item);
  };
}

function copyOfMap(map: Map<unknown, unknown>, visit?: Visit): () => void {
  const [keys, values] = [[...map.keys()], [...map.values()]];
  if (visit) for (const list of [keys, values]) list.forEach(visit);
  return () => {
    if (sameOrder(map.keys(), keys) && sameOrder(map.values(), values)) return;
    map.clear();
    for (let i = 0; i < keys.length; i++) map.set(keys[i], values[i]);
  };
}

/** Objects of every shape come here, and `for…in` is the one way to read them that V8 keeps fast. */
function copyOfFields(fields: Fields, visit?: Visit): () => void {
  const [keys, values] = [Object.keys(fields), Object.values(fields)];
  if (visit) values.forEach(visit);
  return () => {
    let at = 0;
    for (const key in fields) {
      if (key !== keys[at]) delete fields[key];
      else if (fields[key] !== values[at++]) fields[key] = values[at - 1];
    }
    for (; at < keys.length; at++) fields[keys[at]!] = values[at];
  };
}

/** Copies one level, and gives the function that puts it back. `visit` gets all that the value holds. */
function copyOf(value: object, visit?: Visit): () => void {
  if (Array.isArray(value)) return copyOfList(value, visit);
  if (value instanceof Set) return copyOfSet(value, visit);
  if (value instanceof Map) return copyOfMap(value, visit);
  if (!ArrayBuffer.isView(value)) return copyOfFields(value as Fields, visit);
  const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  const before = bytes.slice();
  return () => bytes.set(before);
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

  /** The same for an item whose fields are only ever replaced, so that nothing that it holds need be looked at. */
  saveFields(item: SavedOnChange): void {
    if (this.branch === 0 || item.savedIn === this.branch) return;
    this.open.at(-1)!.undos.push(copyOf(item));
    item.savedIn = this.branch;
  }

  /** Saves which members a collection has, and in what order. */
  saveMembers(collection: unknown[] | Set<unknown>): void {
    if (this.branch !== 0) this.copy(collection);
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

  private copy(value: object, visit?: Visit): void {
    const { saved, undos } = this.open.at(-1)!;
    if (saved.size < saved.add(value).size) undos.push(copyOf(value, visit));
  }

  private readonly visit = (value: unknown): void => {
    if (typeof value !== "object" || value === null || "savedIn" in value || "neverSaved" in value) return;
    if (!isInput(value) && !this.skipped.has(value)) this.copy(value, this.visit);
  };
}
