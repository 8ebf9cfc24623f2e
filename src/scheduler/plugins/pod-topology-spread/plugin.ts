// Follows pkg/scheduler/framework/plugins/podtopologyspread/plugin.go.
import type { PluginArgs } from "../../../model/configuration.ts";
import { type FieldRef, within } from "../../../model/field.ts";
import type { TopologySpreadConstraint } from "../../../model/pod.ts";
import { HOSTNAME, ZONE } from "../../../model/well-known.ts";
import type { Plugin } from "../../plugin.ts";
import type { PodTemplate, SpreadConstraint } from "../../pod.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { spreadConstraintOf } from "../../terms.ts";
import type { Constraints } from "./constraints.ts";
import { spreadFilters } from "./filtering.ts";
import { spreadScorer } from "./scoring.ts";

const BUILT_IN: readonly TopologySpreadConstraint[] = [
  { topologyKey: HOSTNAME, maxSkew: 3, whenUnsatisfiable: "ScheduleAnyway" },
  { topologyKey: ZONE, maxSkew: 5, whenUnsatisfiable: "ScheduleAnyway" },
];

interface BothKinds {
  hard: Constraints;
  soft: Constraints;
  /** The plugin and the template both outlive a run, and the next may have other Services. */
  services: Snapshot["services"];
}

/** Defaults spread a pod from the others that share all its Services and its controller. */
function defaultsFor(
  template: PodTemplate,
  defaults: readonly TopologySpreadConstraint[],
  snapshot: Snapshot,
): SpreadConstraint[] {
  const ofServices = snapshot.services.matching(template).flatMap((service) => service.selector);
  const selector = [...ofServices, ...(template.owner?.selector ?? [])];
  return selector.length > 0
    ? defaults.map((constraint) => spreadConstraintOf(constraint, template.namespace, selector))
    : [];
}

export function podTopologySpread({ defaultingType, defaultConstraints = [] }: PluginArgs, source: FieldRef): Plugin {
  const listed = defaultingType === "List";
  const known = new WeakMap<PodTemplate, BothKinds>();

  function constraintsOf(template: PodTemplate, snapshot: Snapshot): BothKinds {
    const { services } = snapshot;
    const earlier = known.get(template);
    if (earlier?.services === services) return earlier;
    const hasOwn = template.spreadConstraints.length > 0;
    const all = hasOwn
      ? template.spreadConstraints
      : defaultsFor(template, listed ? defaultConstraints : BUILT_IN, snapshot);
    const defaultOrigin = listed ? "configuration" : "built in";
    const origin = hasOwn ? "pod" : defaultOrigin;
    const those = (action: SpreadConstraint["whenUnsatisfiable"]): Constraints => {
      const list = all.filter(({ whenUnsatisfiable }) => whenUnsatisfiable === action);
      const requiredKeys = origin === "built in" ? [] : list.map(({ topologyKey }) => topologyKey);
      return { list, requiredKeys, origin, source: listed ? within(source, "defaultConstraints") : undefined };
    };
    const both = { hard: those("DoNotSchedule"), soft: those("ScheduleAnyway"), services };
    known.set(template, both);
    return both;
  }

  return {
    filters(pod, snapshot) {
      const { hard } = constraintsOf(pod.template, snapshot);
      return hard.list.flatMap((constraint) => spreadFilters(pod, hard, constraint, snapshot));
    },
    score: {
      topic: "spread",
      prepare(pod, snapshot) {
        const { soft } = constraintsOf(pod.template, snapshot);
        return soft.list.length > 0 ? spreadScorer(pod, soft, snapshot) : undefined;
      },
    },
  };
}
