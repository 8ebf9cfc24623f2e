import type { Explanation } from "../../model/explanation.ts";
import { shortNodeName } from "../../model/short-names.ts";
import type { Timeline } from "../../model/timeline.ts";

/** The same decision with its nodes under their short names, to be put into words. */
export function withShortNames(explanation: Explanation, timeline: Timeline): Explanation {
  const short = (name: string): string => shortNodeName(timeline, name);
  const { node, tiedWith, nodes, preemption } = explanation;
  return {
    ...explanation,
    node: node && short(node),
    tiedWith: tiedWith.map(short),
    nodes: nodes.map((each) => ({ ...each, name: short(each.name) })),
    preemption: preemption && {
      ...preemption,
      node: short(preemption.node),
      alternatives: preemption.alternatives.map((other) => ({ ...other, node: short(other.node) })),
    },
  };
}
