// Lays a strategic merge patch over an object, and keeps track of which of the two each field is written in.
import type { Path } from "../../model/field.ts";
import type { Candidate } from "../reading/candidate.ts";
import type { ObjectSource } from "../reading/object-source.ts";
import { type Fields, isFields } from "../text/value.ts";

/** The lists that merge item by item, with what tells their items apart. Any other is replaced whole. */
const MERGE_KEYS: Readonly<Record<string, readonly string[]>> = {
  containers: ["name"],
  initContainers: ["name"],
  volumes: ["name"],
  env: ["name"],
  schedulingGates: ["name"],
  resourceClaims: ["name"],
  volumeMounts: ["mountPath"],
  ports: ["containerPort", "port"],
  topologySpreadConstraints: ["topologyKey", "whenUnsatisfiable"],
};

function withoutDirectives(value: unknown): unknown {
  if (Array.isArray(value))
    return value
      .filter(
        (item) => !(isFields(item) && item.$patch && (item.$patch === "delete" || Object.keys(item).length === 1)),
      )
      .map(withoutDirectives);
  if (!isFields(value)) return value;
  const kept = Object.entries(value).filter(([key]) => !key.startsWith("$"));
  return Object.fromEntries(kept.map(([key, child]) => [key, withoutDirectives(child)]));
}

/** `written` is where `patch` stands, and `mount` the field of the object that it is laid over. */
export function mergeInto(base: Candidate, patch: unknown, written: ObjectSource, mount: Path = []): void {
  const parts = [...(base.source.parts ?? [])];
  const mark = (at: Path, within: Path, readOnly = written.readOnly): void => {
    parts.push({ document: written.document, path: [...written.path, ...within], mount: at, readOnly });
  };

  function mergeList(under: unknown[], items: Fields[], keys: readonly string[], at: Path, within: Path): unknown[] {
    const isSame =
      (item: Fields) =>
      (other: unknown): boolean =>
        isFields(other) &&
        keys.every((key) => item[key] === undefined || other[key] === undefined || item[key] === other[key]);
    const deleted = items.filter(({ $patch }) => $patch === "delete");
    const merged = under.filter((other) => !deleted.some((item) => isSame(item)(other)));
    // The items that are left no longer have the indices under which they are written.
    if (merged.length < under.length) mark(at, within, true);
    for (const [index, item] of items.entries()) {
      if (deleted.includes(item)) continue;
      const found = merged.findIndex(isSame(item));
      const place = found < 0 ? merged.length : found;
      merged[place] = merge(merged[place], item, [...at, place], [...within, index]);
    }
    return merged;
  }

  function merge(under: unknown, over: unknown, at: Path, within: Path): unknown {
    const name = String(at.at(-1));
    const keys = Object.hasOwn(MERGE_KEYS, name) ? MERGE_KEYS[name] : undefined;
    const mergesItems =
      keys && Array.isArray(over) && over.every((item) => isFields(item) && item.$patch !== "replace");
    if (mergesItems && Array.isArray(under)) return mergeList(under, over, keys, at, within);
    if (!isFields(under) || !isFields(over) || over.$patch) {
      mark(at, within);
      return over === null || (isFields(over) && over.$patch === "delete") ? undefined : withoutDirectives(over);
    }
    const merged = new Map(Object.entries(under));
    for (const [key, child] of Object.entries(over)) {
      const isIdentity = ["apiVersion", "kind", "name", "namespace"].includes(key) && child === under[key];
      if (key.startsWith("$") || isIdentity) continue;
      merged.set(key, merge(merged.get(key), child, [...at, key], [...within, key]));
    }
    return Object.fromEntries([...merged].filter(([, child]) => child !== undefined));
  }

  function descend(under: unknown, depth: number): unknown {
    const key = mount[depth];
    if (key === undefined) return merge(under, patch, mount, []);
    const fields = isFields(under) ? under : {};
    return { ...fields, [key]: descend(fields[key], depth + 1) };
  }

  base.value = descend(base.value, 0) as Fields;
  base.source = { ...base.source, parts };
}
