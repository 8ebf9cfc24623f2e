// What Karpenter would make of each node at the end of a run, given time. Only asked for, never part of the run.
import { within } from "../../../model/field.ts";
import type { ClusterNode, Work } from "../../state/pods-and-nodes.ts";
import type { Karpenter } from "../karpenter.ts";
import type { Setup } from "../provisioning/setup.ts";
import { type Command, consolidate, isCommand } from "./consolidation.ts";
import { isMovable } from "./eviction.ts";
import { DisruptionPass } from "./pass.ts";
import type { Stay } from "./stay.ts";

export interface Outlook {
  /** The first command in which each node would go. They are alternatives: after one, the others may fail. */
  going: Map<ClusterNode, Command>;
  kept: Map<ClusterNode, Stay>;
}

/** The first that a pod of the node states. */
export function preferenceOn(node: ClusterNode, setup: Setup): Stay["preference"] {
  const stated = node.pods.filter(isMovable).flatMap(({ key, source, template }) => {
    const { terms, spreads, preferredNodes } = setup.needsOf(template);
    const soft = spreads.filter(({ whenUnsatisfiable }) => whenUnsatisfiable === "ScheduleAnyway");
    const rules = [...terms.filter(({ required }) => !required), ...soft, ...preferredNodes.flat()];
    return rules.map(({ path = [] }) => ({ pod: key, field: within(source, ...path) }));
  });
  return stated[0];
}

export function* outlookOf(karpenter: Karpenter): Work<Outlook> {
  const { journal } = karpenter.plane.cluster;
  // An explanation may wind the cluster back whenever this pauses.
  const resume = (): void => journal.seek(journal.events.length);
  function* atTheEnd<Result>(work: Work<Result>): Work<Result> {
    for (resume(); ; resume()) {
      const next = work.next();
      if (next.done) return next.value;
      yield;
    }
  }

  function* look(): Work<Outlook> {
    const moment = karpenter.moment({ settled: true });
    const pass = new DisruptionPass(moment);
    const going = new Map<ClusterNode, Command>();
    for (const command of pass.commands()) {
      for (const { node } of command?.candidates ?? []) if (command && !going.has(node)) going.set(node, command);
      yield;
    }
    const kept = new Map([...pass.kept].filter(([node]) => !going.has(node)));
    for (const node of karpenter.countedOn) {
      if (!karpenter.managed.of(node)) continue;
      kept.set(node, { kind: "nominated", until: Infinity });
      going.delete(node);
    }
    const indifferent = karpenter.moment({ settled: true, setup: karpenter.setup.ignoringPreferences() });
    for (const candidate of pass.consolidatable) {
      const [stay, preference] = [kept.get(candidate.node), preferenceOn(candidate.node, moment.setup)];
      if (!stay || !preference || stay.kind === "pool-budget" || stay.kind === "nominated") continue;
      if (isCommand(yield* consolidate([candidate], indifferent))) kept.set(candidate.node, { ...stay, preference });
    }
    return { going, kept };
  }
  return yield* atTheEnd(look());
}
