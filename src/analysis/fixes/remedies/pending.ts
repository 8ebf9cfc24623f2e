// Everything that might give a Pending pod a node.

import type { PodState } from "../../../cluster/results/cluster-state.ts";
import { countOf, groupBy, sumOf } from "../../../model/collections.ts";
import { ofKind } from "../../../model/objects.ts";
import type { RejectionCause } from "../../../model/rejection.ts";
import type { NodeState } from "../../../model/timeline.ts";
import type { WrittenTemplate } from "../../rules/templates.ts";
import { ruleWarnings } from "../../rules/warnings.ts";
import { type BlockedNode, type Blocker, blockedNodes } from "./blockers.ts";
import type { FailingRun } from "./failing-run.ts";
import { moreNodesRemedy, otherNodesRemedy, uncordonRemedy } from "./nodes.ts";
import { priorityRemedy, withDeletion } from "./pinned.ts";
import { holdRemedies, hostPortRemedy, requestRemedy, tolerationRemedy } from "./pod.ts";
import { type Remedy, together } from "./remedy.ts";
import { revisionRemedy, ruleRemedies } from "./rules.ts";
import { configurationRemedies, packingRemedy } from "./scheduler.ts";
import { claimRemedies } from "./storage.ts";

/** A misspelt label or key, which is the likeliest cause of all. */
const SLIPS = ["selector-matches-nothing", "selector-matches-no-node", "unknown-topology-key"];

function slipRemedies({ specField }: WrittenTemplate, { manifest, simulation }: FailingRun): Remedy[] {
  return ruleWarnings(manifest, simulation).flatMap(({ code, field, mend }) =>
    mend && field.object === specField.object && SLIPS.includes(code)
      ? [[{ ...mend, givesUp: "Nothing, if that is what was meant." }]]
      : [],
  );
}

/** A Pending pod, and the nodes that turn it away for causes that have one remedy. */
interface Refused {
  pod: PodState;
  template: WrittenTemplate;
  nodes: NodeState[];
  blockers: Blocker[];
  failing: FailingRun;
}

type Mend = (refused: Refused) => Remedy[];

const tolerate: Mend = ({ template, pod, nodes }) => [
  tolerationRemedy(
    template,
    pod,
    nodes.map(({ taints }) => taints),
  ),
];
const uncordon: Mend = ({ nodes, failing }) => [uncordonRemedy(nodes, failing)];
const relaxRules: Mend = ({ pod, blockers, failing }) =>
  ruleRemedies(
    blockers.flatMap(({ rules }) => rules),
    countOf(failing.clusterState.pods, ({ workload }) => workload === pod.workload),
    failing,
  );
const mendClaim: Mend = ({ failing }) => claimRemedies(failing);
const dropHostPort: Mend = ({ template }) => [hostPortRemedy(template)];
const askForLess: Mend = ({ template, blockers }) => [
  requestRemedy(template, [
    ...new Set(blockers.flatMap(({ cause }) => (cause.kind === "insufficient" ? cause.resource : []))),
  ]),
];

/** In the order in which they are offered. Null where only more nodes, other nodes or the configuration can help. */
const MENDS: Record<RejectionCause["kind"], Mend | null> = {
  taint: tolerate,
  cordoned: uncordon,
  "not-ready": uncordon,
  "node-affinity": relaxRules,
  "node-names-conflict": relaxRules,
  "not-named": relaxRules,
  "spread-skew": relaxRules,
  "spread-label": relaxRules,
  "pod-affinity": relaxRules,
  "pod-anti-affinity": relaxRules,
  "existing-anti-affinity": relaxRules,
  "host-port": dropHostPort,
  insufficient: askForLess,
  "too-many-pods": null,
  "added-affinity": null,
  "none-named": null,
  "node-features": null,
  "claim-unbound": mendClaim,
  "claim-deleting": null,
  "claim-lost": null,
  "claim-in-use": null,
  "disk-conflict": null,
  "volume-limit": null,
  "driver-missing": null,
  "volume-affinity": null,
  "volume-zone": null,
  "no-volume": mendClaim,
  "storage-capacity": null,
  custom: null,
};

function remediesFor(
  pod: PodState,
  template: WrittenTemplate,
  blocked: readonly BlockedNode[],
  failing: FailingRun,
): Remedy[] {
  return [...new Set(Object.values(MENDS))]
    .flatMap((mend) => {
      const applies = ({ cause }: Blocker): boolean => MENDS[cause.kind] === mend;
      const refusing = blocked.filter(({ blockers }) => blockers.some(applies));
      if (!mend || refusing.length === 0) return [];
      const blockers = refusing.flatMap((node) => node.blockers.filter(applies));
      return mend({ pod, template, nodes: refusing.map(({ node }) => node), blockers, failing });
    })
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
  // Its pod is for one node, so nothing about the other nodes helps, though a fresh start among them might seem to.
  if (template.owner.kind === "DaemonSet")
    return [
      priorityRemedy(template, failing),
      ...holdRemedies(template),
      ...remediesFor(pod, template, blocked, failing),
    ];
  const most = shortfallOf(failing);
  const growing = ofKind(failing.manifest.objects, "NodePool").filter(({ spec }) => spec?.max !== undefined);
  const remedies = [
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
    blockers.some(({ cause }) => cause.kind === "insufficient") ? packingRemedy(failing) : [],
    ...configurationRemedies(
      blockers.flatMap(({ fields }) => fields),
      failing,
    ),
  ];
  return withDeletion(remedies, pod, template);
}
