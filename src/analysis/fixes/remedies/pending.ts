// Everything that might give a Pending pod a node.
import type { CensusPod } from "../../../cluster/census.ts";
import { countOf, groupBy, sumOf } from "../../../model/collections.ts";
import { ofKind } from "../../../model/objects.ts";
import type { NodeState } from "../../../model/timeline.ts";
import type { WrittenTemplate } from "../../rules/templates.ts";
import { ruleWarnings } from "../../rules/warnings.ts";
import { type BlockedNode, blockedNodes } from "./blockers.ts";
import { moreNodesRemedy, otherNodesRemedy, uncordonRemedy } from "./nodes.ts";
import { holdRemedies, hostPortRemedy, requestRemedy, tolerationRemedy } from "./pod.ts";
import { type Remedy, together } from "./remedy.ts";
import { revisionRemedy, ruleRemedies } from "./rules.ts";
import type { Scene } from "./scene.ts";
import { configurationRemedies, packingRemedy } from "./scheduler.ts";

/** A misspelt label or key, which is the likeliest cause of all. */
const SLIPS = ["selector-matches-nothing", "selector-matches-no-node", "unknown-topology-key"];

function slipRemedies({ specField }: WrittenTemplate, { manifest, simulation }: Scene): Remedy[] {
  return ruleWarnings(manifest, simulation).flatMap(({ code, field, mend }) =>
    mend && field.object === specField.object && SLIPS.includes(code)
      ? [[{ ...mend, givesUp: "Nothing, if that is what was meant." }]]
      : [],
  );
}

function remediesFor(
  pod: CensusPod,
  template: WrittenTemplate,
  blocked: readonly BlockedNode[],
  scene: Scene,
): Remedy[] {
  const blockers = blocked.flatMap((node) => node.blockers);
  const refusedBy = (wanted: string): NodeState[] =>
    blocked.filter((node) => node.blockers.some(({ plugin }) => plugin === wanted)).map(({ node }) => node);
  const lacking = new Set(blockers.flatMap(({ reason }) => /^Insufficient (.+)/.exec(reason)?.[1] ?? []));
  const replicas = countOf(scene.census.pods, ({ workload }) => workload === pod.workload);
  return [
    tolerationRemedy(
      template,
      pod,
      refusedBy("TaintToleration").map(({ taints }) => taints),
    ),
    uncordonRemedy(refusedBy("NodeUnschedulable"), scene),
    ...ruleRemedies(
      blockers.flatMap(({ rules }) => rules),
      replicas,
      scene,
    ),
    blockers.some(({ reason }) => reason.includes("free ports")) ? hostPortRemedy(template) : [],
    requestRemedy(template, [...lacking]),
  ]
    .map((remedy) => remedy.filter(({ changes }) => changes.length > 0))
    .filter((remedy) => remedy.length > 0);
}

/** Where every node has several blockers, no one edit helps. This lifts all of the closest node's, each by its surest remedy. */
function jointRemedy(
  pod: CensusPod,
  template: WrittenTemplate,
  closest: BlockedNode | undefined,
  scene: Scene,
): Remedy {
  if (!closest) return [];
  const parts = [...groupBy(closest.blockers, ({ plugin }) => plugin).values()].flatMap(
    (blockers) =>
      remediesFor(pod, template, [{ ...closest, blockers }], scene)
        .at(-1)
        ?.at(-1) ?? [],
  );
  return parts.length > 1 ? [{ ...together(parts), changes: parts.flatMap(({ changes }) => changes) }] : [];
}

/** At most how many pods want a node, counting those that wait behind a Pending one or behind a stuck step. */
function shortfallOf({ census, simulation: { chapters } }: Scene): number {
  const pending = countOf(census.pods, ({ node }) => node === null);
  const unmade = sumOf(chapters.at(-1)?.desired ?? [], (replicas) => replicas) - census.pods.length;
  return pending + Math.max(0, unmade) + chapters.length - 1;
}

export function pendingRemedies(pod: CensusPod, scene: Scene, { inRollout = false } = {}): Remedy[] {
  const template = scene.templateOf(pod);
  if (!template) return [];
  const blocked = blockedNodes(pod, scene);
  const blockers = blocked.flatMap((node) => node.blockers);
  const most = shortfallOf(scene);
  const growing = ofKind(scene.manifest.objects, "NodePool").filter(({ spec }) => spec?.max !== undefined);
  return [
    ...slipRemedies(template, scene),
    ...holdRemedies(template),
    inRollout
      ? revisionRemedy(
          blockers.flatMap(({ rules }) => rules),
          pod.workload,
          scene,
        )
      : [],
    ...remediesFor(pod, template, blocked, scene),
    jointRemedy(pod, template, blocked[0], scene),
    tolerationRemedy(
      template,
      pod,
      growing.map(({ spec }) => spec?.node?.taints ?? []),
    ),
    moreNodesRemedy(blocked, most, scene),
    otherNodesRemedy(pod, blocked, most, scene),
    blockers.some(({ reason }) => reason.startsWith("Insufficient")) ? packingRemedy(scene) : [],
    ...configurationRemedies(
      blockers.flatMap(({ fields }) => fields),
      scene,
    ),
  ];
}
