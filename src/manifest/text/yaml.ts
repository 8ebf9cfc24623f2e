import { constructFromEvents, EVENT_ID, type Event, load, parseEvents, YAMLException } from "js-yaml";
import { LIMITS } from "../../model/limits.ts";
import { KUBECTL_YAML } from "./dialect.ts";
import { applyEdits } from "./draft.ts";
import { duplicateKeys, keysMergedOver } from "./duplicates.ts";
import type { Remark } from "./remark.ts";
import { syntaxOf } from "./syntax.ts";

/** What is left of the values that aliases may add to one text. */
export interface AliasBudget {
  values: number;
}

interface Extent {
  size: number;
  depth: number;
  open: boolean;
}

/** The library shares an alias's value, but everything after it walks the copies. */
function chargeAliases(text: string, events: readonly Event[], budget: AliasBudget): void {
  const anchors = new Map<string, Extent>();
  const stack: Extent[] = [];
  function close({ size, depth }: Extent): void {
    const parent = stack.at(-1);
    if (parent) Object.assign(parent, { size: parent.size + size, depth: Math.max(parent.depth, depth + 1) });
  }
  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.POP) {
      const closed = stack.pop();
      if (closed) close(Object.assign(closed, { open: false }));
      continue;
    }
    const name = text.slice(event.anchorStart, event.anchorEnd);
    if (event.type !== EVENT_ID.ALIAS) {
      const extent = { size: 1, depth: 0, open: event.type !== EVENT_ID.SCALAR };
      if (name) anchors.set(name, extent);
      if (extent.open) stack.push(extent);
      else close(extent);
      continue;
    }
    const target = anchors.get(name);
    if (!target) continue;
    const refuse = (reason: string): never => YAMLException.throwAt(text, event.anchorStart - 1, reason);
    if (target.open) refuse(`the alias *${name} is inside the value that it refers to`);
    if (stack.length + target.depth > LIMITS.nesting) refuse("nesting exceeded through aliases");
    budget.values -= target.size;
    if (budget.values < 0) refuse("aliases exceeded their limit");
    close(target);
  }
}

interface Constructed {
  value: unknown;
  remarks: Remark[];
}

const OPTIONS = { schema: KUBECTL_YAML, maxTotalMergeKeys: LIMITS.aliasExpansion };

function construct(text: string, events: Event[]): Constructed {
  try {
    return { value: constructFromEvents(events, { ...OPTIONS, source: text })[0], remarks: [] };
  } catch (error) {
    if (!(error instanceof YAMLException) || error.reason !== "duplicated mapping key") throw error;
    const [value] = constructFromEvents(events, { ...OPTIONS, source: text, json: true });
    return { value, remarks: duplicateKeys(text, syntaxOf(text, events)) };
  }
}

/** One document. Throws a YAMLException. */
export function parseYaml(text: string, budget: AliasBudget): Constructed {
  const events = parseEvents(text, { maxDepth: LIMITS.nesting });
  if (!events.some(({ type }) => type === EVENT_ID.ALIAS)) return construct(text, events);
  chargeAliases(text, events, budget);
  const { value, remarks } = construct(text, events);
  const lost = text.includes("<<") ? keysMergedOver(syntaxOf(text, events)) : [];
  if (lost.length === 0) return { value, remarks };
  const warnings = lost.map(({ key, start, keyEnd }): Remark => {
    const message = `${key} is also merged in by the << below. As with kubectl, that one counts. Put << first to keep this one.`;
    return { severity: "warning", code: "duplicate-key", message, start, end: keyEnd };
  });
  const emptied = lost
    .filter(({ start }) => !lost.some((outer) => outer.start < start && start < outer.value.end))
    .map(({ start, value: { end } }) => ({ start, end, insert: "<<: {}" }));
  return { value: load(applyEdits(text, emptied), { ...OPTIONS, json: true }), remarks: [...remarks, ...warnings] };
}
