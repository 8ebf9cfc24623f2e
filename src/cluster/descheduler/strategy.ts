import type { DeschedulerArgs, Protection, Violation } from "../../model/descheduler.ts";
import { matches, selectorOf } from "../../model/selector.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";
import type { Evictor } from "./evictor.ts";
import type { Pass } from "./pass.ts";

export interface StrategyContext {
  pass: Pass;
  evictor: Evictor;
  args: DeschedulerArgs;
  /** Evicts the pod, unless the evictor, a limit or a budget objects. */
  evict(pod: ClusterPod, violation: Violation, wanted?: readonly ClusterNode[]): boolean;
  spare(pod: ClusterPod, violation: Violation, protection: Protection): void;
}

/** The pods that a strategy's `namespaces` and `labelSelector` let it see, node by node. */
export function podsInScope({ pass, args: { namespaces = {}, labelSelector = {} } }: StrategyContext): ClusterPod[] {
  const { include = [], exclude = [] } = namespaces;
  const selector = selectorOf(labelSelector);
  return pass.nodes
    .flatMap((node) => pass.podsOn(node))
    .filter(
      ({ template: { namespace, labels } }) =>
        (include.length === 0 || include.includes(namespace)) &&
        !exclude.includes(namespace) &&
        matches(selector, labels),
    );
}
