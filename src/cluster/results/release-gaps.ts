// Where the scenario uses something that its release, or GKE's scheduler, treats in a way that the run does not follow.
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { type FieldRef, within } from "../../model/field.ts";
import { ofKind } from "../../model/objects.ts";
import { releaseNamed } from "../../model/releases.ts";
import { isTolerated } from "../../model/taint.ts";
import { GKE_PACKING } from "../../model/well-known.ts";
import { CORDON } from "../../scheduler/plugins/node-unschedulable.ts";
import { CONFIGURATION } from "../../scheduler/profile.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { ClusterPod } from "../state/pods-and-nodes.ts";

const PREFER_AVOID_PODS = "scheduler.alpha.kubernetes.io/preferAvoidPods";

/** Nothing without a field. Only a gap that can turn a pod away leaves the verdict open: one in a score cannot. */
function gap(of: "filter" | "score", field: FieldRef | false | undefined, message: string): FieldDiagnostic[] {
  const code = of === "filter" ? "not-modelled" : "score-not-modelled";
  return field ? [{ severity: "warning", code, message, field }] : [];
}

function historicGaps({ cluster, version }: ControlPlane, tried: readonly ClusterPod[]): FieldDiagnostic[] {
  const nodes = cluster.nodes();
  const soft = nodes.find(({ state }) => state.taints.some(({ effect }) => effect === "PreferNoSchedule"));
  const cordoned = nodes.find(({ state }) => state.unschedulable);
  const asksForMore = ({ template }: ClusterPod): boolean =>
    [...template.requests.keys()].some((resource) => resource !== "cpu" && resource !== "memory");
  return [
    ...gap(
      "filter",
      soft?.state.source,
      `${version} kept a pod with no tolerations off a node with any taint. The run only lowers the score of a PreferNoSchedule node.`,
    ),
    ...gap(
      "filter",
      cordoned && tried.find(({ template }) => isTolerated(CORDON, template.spec.tolerations ?? []))?.source,
      `${version} passed over a cordoned node whatever a pod tolerated. The run honours the toleration.`,
    ),
    ...gap(
      "filter",
      tried.find(asksForMore)?.source,
      `${version} knew neither ephemeral storage nor today's extended resources. The run checks every request.`,
    ),
    ...gap(
      "score",
      nodes.find(({ annotations }) => annotations[PREFER_AVOID_PODS])?.state.source,
      `${version} scored this node lower for the pods that its preferAvoidPods annotation names. The run does not.`,
    ),
  ];
}

function newerGaps({ objects, version }: ControlPlane): FieldDiagnostic[] {
  const { traits } = releaseNamed(version);
  const unspread = (ofKind(objects, "KubeSchedulerConfiguration")[0]?.profiles ?? []).findIndex(
    ({ pluginConfig = [], plugins }) =>
      pluginConfig.some(({ args }) => args?.defaultingType === "List" && !args.defaultConstraints?.length) ||
      plugins?.multiPoint?.disabled?.some(({ name }) => name === "PodTopologySpread"),
  );
  return [
    ...gap(
      "score",
      traits.OpportunisticBatching && unspread >= 0 && within(CONFIGURATION, "profiles", unspread),
      `Without default spreading, ${version} may reuse one pod's ranking for a like pod that comes within half a second. The run scores each afresh.`,
    ),
  ];
}

function gkeAssumption({ objects }: ControlPlane, tried: readonly ClusterPod[]): FieldDiagnostic[] {
  const packed = tried.find(({ template }) => template.spec.schedulerName === GKE_PACKING);
  const profiles = ofKind(objects, "KubeSchedulerConfiguration")[0]?.profiles;
  if (!packed || profiles?.some(({ schedulerName }) => schedulerName === GKE_PACKING)) return [];
  const message = `GKE does not publish the settings of ${GKE_PACKING}, so the default profile with MostAllocated is assumed.`;
  return [{ severity: "info", code: "assumed-profile", message, field: within(packed.source, "schedulerName") }];
}

export function releaseGaps(plane: ControlPlane, tried: readonly ClusterPod[]): FieldDiagnostic[] {
  const isHistoric = !releaseNamed(plane.version).traits.schedulingFramework;
  return [...(isHistoric ? historicGaps(plane, tried) : newerGaps(plane)), ...gkeAssumption(plane, tried)];
}
