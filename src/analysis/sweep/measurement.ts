// What a sweep keeps of each run.
import type { Simulation } from "../../cluster/results/simulation.ts";
import { countOf } from "../../model/collections.ts";
import type { Explanation } from "../../model/explanation.ts";
import { hashText } from "../../model/hash.ts";
import type { KubeObject } from "../../model/objects.ts";
import { bareName, plural } from "../../model/phrase.ts";
import { findingsOf } from "../findings/findings.ts";
import { wordsOf } from "../findings/words.ts";
import type { Knob, KnobValue } from "../knobs/knob.ts";
import { nodesInUse, type Placement, pendingIn, placementsOf, shapeOf } from "../run/placement.ts";
import { decisionIn, type SweepFocus } from "./focus.ts";

export interface SweepMeasurement {
  value: KnobValue;
  /** Equal for two runs with the same outcome. */
  signature: string;
  outcome: string;
  /** Pods without a node: of the followed workload where its replicas are swept, and otherwise of all. */
  lacking: number;
  /** Of the followed workload. */
  placement?: Placement;
  /** The followed decision with its best nodes alone, best first. */
  explanation?: Explanation;
  /** The best node that does not tie with the winner. */
  rival?: string;
}

const MOST_KEPT = 50;

/**
 * More replicas always make another placement, and more nodes always reshuffle the ties. So for those knobs only a
 * coarser change counts as a flip.
 */
function layoutOf(placements: readonly Placement[], { kind }: Knob): unknown {
  if (kind === "replicas") return [nodesInUse(placements), placements.map(({ pending }) => pending.length > 0)];
  if (kind === "poolSize" || kind === "setting")
    return placements.map(({ nodes, pending }) => [[...nodes.values()].sort(), pending.length]);
  return placements.map(({ nodes, pending }) => [[...nodes].sort(), pending.length]);
}

function bestNodes(explanation: Explanation): Explanation {
  const nodes = explanation.nodes.toSorted(
    (a, b) =>
      (b.total ?? -1) - (a.total ?? -1) || Number(b.name === explanation.node) - Number(a.name === explanation.node),
  );
  return explanation.basis === "scored"
    ? { ...explanation, nodes: nodes.slice(0, MOST_KEPT) }
    : { ...explanation, nodes: [] };
}

export function readingOf(
  run: Simulation,
  objects: readonly KubeObject[],
  knob: Knob,
  value: KnobValue,
  focus: SweepFocus | undefined,
): SweepMeasurement {
  const placements = placementsOf(run.timeline());
  const placement = focus && placements[focus.workload];
  const decision = focus && decisionIn(run, focus);
  const explanation = decision === undefined ? undefined : bestNodes(run.explain(decision));
  const otherPending = pendingIn(placements) - (placement?.pending.length ?? 0);
  const findings = findingsOf(objects, run).filter(({ kind }) => kind !== "pending");
  const refused = countOf(findings, ({ kind, subject }) => kind === "admission" && subject === focus?.workloadKey);
  const { startNodes } = run.timeline();
  const { nodes } = run.outcome;
  const events = [
    ...findings.map((finding) => wordsOf(finding).brief),
    ...(nodes.length === startNodes ? [] : [`the cluster ends with ${plural(nodes.length, "node")}`]),
  ];
  const words = [
    placement
      ? `${bareName(focus.workloadKey)}: ${shapeOf(placement, "node")}`
      : `${plural(nodesInUse(placements), "node")} in use`,
    ...(otherPending > 0 ? [`${plural(otherPending, "other pod")} Pending`] : []),
    ...events,
  ];
  const followed = ["replicas", "poolSize", "setting"].includes(knob.kind) ? null : explanation?.node;
  return {
    value,
    signature: String(hashText(JSON.stringify([layoutOf(placements, knob), events, followed]))),
    outcome: words.join("; "),
    lacking: knob.kind === "replicas" && placement ? placement.pending.length + refused : pendingIn(placements),
    placement,
    explanation,
    rival: explanation?.nodes.find(({ total }) => total !== null && total !== explanation.nodes[0]?.total)?.name,
  };
}
