import { constructFromEvents, EVENT_ID, type Event, parseEvents, YAMLException } from "js-yaml";
import { LIMITS } from "../../model/limits.ts";
import { KUBECTL_YAML } from "./dialect.ts";
import { duplicateKeys } from "./duplicates.ts";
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

/** One document. Throws a YAMLException. */
export function parseYaml(text: string, budget: AliasBudget): { value: unknown; remarks: Remark[] } {
  const events = parseEvents(text, { maxDepth: LIMITS.nesting });
  if (events.some(({ type }) => type === EVENT_ID.ALIAS)) chargeAliases(text, events, budget);
  const options = { source: text, schema: KUBECTL_YAML, maxTotalMergeKeys: LIMITS.aliasExpansion };
  try {
    return { value: constructFromEvents(events, options)[0], remarks: [] };
  } catch (error) {
    if (!(error instanceof YAMLException) || error.reason !== "duplicated mapping key") throw error;
    const [value] = constructFromEvents(events, { ...options, json: true });
    return { value, remarks: duplicateKeys(text, syntaxOf(text, events)) };
  }
}
