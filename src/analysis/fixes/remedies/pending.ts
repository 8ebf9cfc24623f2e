// Everything that might give a Pending pod a node.
import type { PodState } from "../../../cluster/results/cluster-state.ts";
import { countOf, groupBy, sumOf } from "../../../model/collections.ts";
import { ofKind } from "../../../model/objects.ts";
import type { NodeState } from "../../../model/timeline.ts";
import type { WrittenTemplate } from "../../rules/templates.ts";
import { ruleWarnings } from "../../rules/warnings.ts";
import { type BlockedNode, blockedNodes } from "./blockers.ts";
import type { FailingRun } from "./failing-run.ts";
import { moreNodesRemedy, otherNodesRemedy, uncordonRemedy } from "./nodes.ts";
import { holdRemedies, hostPortRemedy, requestRemedy, tolerationRemedy } from "./pod.ts";
import { type Remedy, together } from "./remedy.ts";
import { revisionRemedy, ruleRemedies } from "./rules.ts";
import { configurationRemedies, packingRemedy } from "./scheduler.ts";

/** A misspelt label or key, which is the likeliest cause of all. */
const SLIPS = ["selector-matches-nothing", "selector-matches-no-node", "unknown-topology-key"];

function slipRemedies({ specField }: WrittenTemplate, { manifest, simulation }: FailingRun): Remedy[] {
  return ruleWarnings(manifest, simulation).flatMap(({ code, field, mend }) =>
    mend && field.object === specField.object && SLIPS.includes(code)
      ? [[{ ...mend, givesUp: "Nothing, if that is what was meant." }]]
      : [],
  );
}

function remediesFor(
  pod: PodState,
  template: WrittenTemplate,
  blocked: readonly BlockedNode[],
  failing: FailingRun,
): Remedy[] {
  const blockers = blocked.flatMap((node) => node.blockers);
  const refusedBy = (wanted: string): NodeState[] =>
    blocked.filter((node) => node.blockers.some(({ plugin }) => plugin === wanted)).map(({ node }) => node);
  const lacking = new Set(blockers.flatMap(({ reason }) => /^Insufficient (.+)/.exec(reason)?.[1] ?? []));
  const replicas = countOf(failing.clusterState.pods, ({ workload }) => workload === pod.workload);
  return [
    tolerationRemedy(
      template,
      pod,
      refusedBy("TaintToleration").map(({ taints }) => taints),
    ),
    uncordonRemedy(refusedBy("NodeUnschedulable"), failing),
    ...ruleRemedies(
      blockers.flatMap(({ rules }) => rules),
      replicas,
      failing,
    ),
    blockers.some(({ reason }) => reason.includes("free ports")) ? hostPortRemedy(template) : [],
    requestRemedy(template, [...lacking]),
  ]
    .map((remedy) => remedy.filter(({ changes }) => changes.length > 0))
    .filter((remedy) => remedy.length > 0);
}

/** Where every node has several blockers, no one edit helps. This lifts all of the closest node's, each by its surest remedy. */
function jointRemedy(
  pod: PodState,
  template: WrittenTemplate,
  closest: BlockedNode | undefined,
  failing: FailingRun,
): Remedy {
  if (!closest) return [];
  const parts = [...groupBy(closest.blockers, ({ plugin }) => plugin).values()].flatMap(
    (blockers) =>
      remediesFor(pod, template, [{ ...closest, blockers }], failing)
        .at(-1)
        ?.at(-1) ?? [],
  );
  return parts.length > 1 ? [{ ...together(parts), changes: parts.flatMap(({ changes }) => changes) }] : [];
}

/** At most how many pods want a node, counting those that wait behind a Pending one or behind a stuck step. */
function shortfallOf({ clusterState, simulation: { playedSteps } }: FailingRun): number {
  const pending = countOf(clusterState.pods, ({ node }) => node === null);
  const unmade = sumOf(playedSteps.at(-1)?.desired ?? [], (replicas) => replicas) - clusterState.pods.length;
  return pending + Math.max(0, unmade) + playedSteps.length - 1;
}

export function pendingRemedies(pod: PodState, failing: FailingRun, { inRollout = false } = {}): Remedy[] {
  const template = failing.templateOf(pod);
  if (!template) return [];
  const blocked = blockedNodes(pod, failing);
  const blockers = blocked.flatMap((node) => node.blockers);
  const most = shortfallOf(failing);
  const growing = ofKind(failing.manifest.objects, "NodePool").filter(({ spec }) => spec?.max !== undefined);
  return [
    ...slipRemedies(template, failing),
    ...holdRemedies(template),
    inRollout
      ? revisionRemedy(
          blockers.flatMap(({ rules }) => rules),
          pod.workload,
          failing,
        )
      : [],
    ...remediesFor(pod, template, blocked, failing),
    jointRemedy(pod, template, blocked[0], failing),
    tolerationRemedy(
      template,
      pod,
      growing.map(({ spec }) => spec?.node?.taints ?? []),
    ),
    moreNodesRemedy(blocked, most, failing),
    otherNodesRemedy(pod, blocked, most, failing),
    blockers.some(({ reason }) => reason.startsWith("Insufficient")) ? packingRemedy(failing) : [],
    ...configurationRemedies(
      blockers.flatMap(({ fields }) => fields),
      failing,
    ),
  ];
}
