// Follows plugin/pkg/scheduler/algorithm/priorities/selector_spreading.go of 1.4 and 1.5.
import { plural } from "../../../model/phrase.ts";
import { formatSelector, matches, type Selector } from "../../../model/selector.ts";
import { maxOf } from "../../arithmetic.ts";
import type { PodInfo } from "../../node.ts";
import { zoneKeyOf } from "../../node.ts";
import { namesOf, type Scorer } from "../../plugin.ts";
import type { PodTemplate } from "../../pod.ts";
import { keyOfSelector, namespaceAnchor, withoutTerminating } from "../../query.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

export const MAX_PRIORITY = 10;

// Upstream worked in float32, which shows in what the scores truncate to.
const f32 = Math.fround;
const NODE_SHARE = f32(1 / 3);
const ZONE_SHARE = f32(2 / 3);

function scarcity(count: number, max: number): number {
  return max === 0 ? MAX_PRIORITY : f32(MAX_PRIORITY * f32((max - count) / max));
}

function selectorsOf(template: PodTemplate, snapshot: Snapshot): Selector[] {
  const selectors: Selector[] = snapshot.services.matching(template).map(({ selector }) => selector);
  // StatefulSets were not spread until 1.6.
  if (template.owner && template.owner.kind !== "StatefulSet") selectors.push(template.owner.selector);
  return selectors;
}

/** Spreads a pod from those that share any of its Services or its controller. */
export function selectorSpreadScorer({ template }: PodInfo, snapshot: Snapshot): Scorer {
  const { namespace } = template;
  const selectors = selectorsOf(template, snapshot);
  const tally = snapshot.pods.matching(
    withoutTerminating({
      key: `any ${namespace}|${selectors.map(keyOfSelector).join("|")}`,
      anchors: [[namespaceAnchor(namespace)]],
      matches: (pod) => pod.namespace === namespace && selectors.some((selector) => matches(selector, pod.labels)),
    }),
  );
  const { topology, byDomain } = snapshot.counts(tally, snapshot.nodeTopology());
  const countOn = (slot: number): number => byDomain[topology.domainOf[slot]!]!;
  const zoneAt = (slot: number): string => zoneKeyOf(snapshot.node(slot).state.labels);
  const byZone = new Map<string, number>();
  return {
    label: "Spreading (built in)",
    score: countOn,
    normalize(scores, feasible) {
      byZone.clear();
      for (const slot of feasible)
        if (zoneAt(slot)) byZone.set(zoneAt(slot), (byZone.get(zoneAt(slot)) ?? 0) + countOn(slot));
      const [max, zoneMax] = [maxOf(scores, 0), Math.max(0, ...byZone.values())];
      feasible.forEach((slot, i) => {
        const [ofNode, inZone] = [scarcity(scores[i]!, max), byZone.get(zoneAt(slot))];
        const blended =
          inZone === undefined ? ofNode : f32(f32(ofNode * NODE_SHARE) + f32(ZONE_SHARE * scarcity(inZone, zoneMax)));
        scores[i] = Math.trunc(blended);
      });
    },
    terms(slot) {
      if (selectors.length === 0) return [];
      const pods = tally.podsIn(topology, topology.domainOf[slot]!);
      const text = `${[...new Set(selectors.map(formatSelector))].join(" or ")} on this node; fewer is better`;
      const inZone = byZone.get(zoneAt(slot));
      const ofZone =
        inZone === undefined
          ? []
          : [{ amount: plural(inZone, "pod"), text: "in its zone, which makes two thirds of the score" }];
      return [{ amount: plural(pods.length, "pod"), text, pods: namesOf(pods) }, ...ofZone];
    },
  };
}
