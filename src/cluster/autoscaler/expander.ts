// Follows cluster-autoscaler/expander/factory/chain.go and the strategies beside it.
import { sumOf } from "../../model/collections.ts";
import { draw } from "../../model/hash.ts";
import type { Expander } from "../../model/scenario.ts";
import type { Option } from "./estimator.ts";
import type { Settings } from "./settings.ts";

function unusedShare({ template, nodeCount, pods }: Option, resource: string): number {
  const available = nodeCount * (template.node.capacity.get(resource) ?? 0);
  const requested = sumOf(pods, (pod) => pod.template.requests.get(resource) ?? 0);
  return available === 0 ? 0 : (available - requested) / available;
}

function priorityOf({ template: { group } }: Option, { priorities }: Settings): number {
  const matching = Object.entries(priorities).filter(([, patterns]) =>
    patterns.some((pattern) => [group.pool.name, group.name].some((name) => new RegExp(pattern).test(name))),
  );
  return Math.max(...matching.map(([priority]) => Number(priority)));
}

/** Each expander keeps the options that it rates highest. */
const MERITS: Readonly<Record<Expander, (option: Option, settings: Settings) => number>> = {
  "least-waste": (option) => -(unusedShare(option, "cpu") + unusedShare(option, "memory")),
  random: () => 0,
  "most-pods": ({ pods }) => pods.length,
  "least-nodes": ({ nodeCount }) => -nodeCount,
  priority: priorityOf,
};

function best(options: readonly Option[], meritOf: (option: Option) => number): Option[] {
  const merits = options.map(meritOf);
  const top = Math.max(...merits);
  return options.filter((_, at) => merits[at] === top);
}

/** `lot` settles what the chain of expanders leaves tied. */
export function bestOption(options: readonly Option[], settings: Settings, lot: number): Option | undefined {
  let left = options;
  for (const expander of settings.expander.split(",") as Expander[])
    left = best(left, (option) => MERITS[expander](option, settings));
  return best(left, ({ template }) => draw(lot, template.group.name))[0];
}
