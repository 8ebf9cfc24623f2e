// What the text lacks, where that bears on the answer.

import { groupBy } from "../../model/collections.ts";
import type { FieldDiagnostic, Severity } from "../../model/diagnostic.ts";
import { type FieldRef, fieldOf, within } from "../../model/field.ts";
import { incompleteSentence } from "../../model/incomplete-dump.ts";
import { type Kind, kindOf, ofKind } from "../../model/objects.ts";
import { bareName, listOf, plural } from "../../model/phrase.ts";
import type { HoldReason } from "../../model/timeline.ts";
import { NAMESPACE_NAME, PREFERRED, REQUIRED } from "../../model/well-known.ts";
import { DEFAULT_SCHEDULER } from "../../scheduler/profile.ts";
import { countFindings } from "../admission/object-counts.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { ClusterPod } from "../state/pods-and-nodes.ts";
import { storageFindings } from "../storage/findings.ts";
import { sharedDiskFindings } from "../storage/shared-disks.ts";
import { kubeletGaps } from "./kubelet-gaps.ts";
import { releaseGaps } from "./release-gaps.ts";
import { windowsFindings } from "./windows.ts";

function finding(severity: Severity, code: string, message: string, field?: FieldRef): FieldDiagnostic {
  return { severity, code, message, field };
}

function heldFinding(reason: HoldReason, pods: readonly ClusterPod[]): FieldDiagnostic {
  const { source } = pods[0]!;
  const who = pods.length === 1 ? `${bareName(pods[0]!.key)} is` : `${plural(pods.length, "pod")} are`;
  const named = (nameOf: (pod: ClusterPod) => string): string => listOf([...new Set(pods.map(nameOf))]);
  switch (reason) {
    case "gated":
      return finding(
        "info",
        reason,
        `${who} not tried. Scheduling is blocked due to non-empty scheduling gates.`,
        within(source, "schedulingGates"),
      );
    case "unknown-scheduler": {
      const names = named(({ template }) => template.spec.schedulerName || DEFAULT_SCHEDULER);
      return finding(
        "warning",
        reason,
        `${who} not tried: no profile of the scheduler is named ${names}.`,
        within(source, "schedulerName"),
      );
    }
    case "unknown-node": {
      const names = named(({ template }) => template.spec.nodeName ?? "");
      const message = `${who} on nodes that are not listed (${names}), and shown as Pending. Add the nodes: kubectl get nodes -o yaml.`;
      return finding("warning", reason, message, within(source, "nodeName"));
    }
  }
}

function selectsNamespacesByLabel({ template: { spec } }: ClusterPod): boolean {
  const terms = [spec.affinity?.podAffinity, spec.affinity?.podAntiAffinity].flatMap((section) => [
    ...(section?.[REQUIRED] ?? []),
    ...(section?.[PREFERRED] ?? []).map(({ podAffinityTerm }) => podAffinityTerm),
  ]);
  return terms.some(({ namespaceSelector: { matchLabels = {}, matchExpressions = [] } = {} }) =>
    [...Object.keys(matchLabels), ...matchExpressions.map(({ key }) => key)].some((key) => key !== NAMESPACE_NAME),
  );
}

/** Only for objects that came from a cluster: in a written scenario, what is not there does not exist. */
function dumpGaps(
  { objects, scenario, cluster, queue }: ControlPlane,
  tried: readonly ClusterPod[],
): FieldDiagnostic[] {
  const kinds = new Set(objects.map(kindOf));
  const lacks = (kind: Kind, resource: string, consequence: string): FieldDiagnostic[] =>
    kinds.has(kind) ? [] : [finding("info", "dump-lacks", `The dump has no ${resource}, so ${consequence}.`)];
  const isStored = ({ metadata }: { metadata: { creationTimestamp?: string } }): boolean =>
    metadata.creationTimestamp !== undefined;
  const listed = cluster.journal.pods.flatMap((pod) => pod.listed ?? []);
  if (tried.length === 0 || !(ofKind(objects, "Node").some(isStored) || listed.some(isStored))) return [];
  const evicts =
    scenario.steps?.some((step) => "drain" in step) || queue.records.some(({ attempt }) => attempt.preemption);
  return [
    ...lacks("Pod", "pods", "the nodes are assumed to be empty"),
    ...(tried.some(({ template }) => template.spreadConstraints.length === 0)
      ? lacks("Service", "Services", "built-in spreading goes by controllers alone")
      : []),
    ...(evicts ? lacks("PodDisruptionBudget", "disruption budgets", "none holds up an eviction") : []),
  ];
}

export function gapsOf(plane: ControlPlane): FieldDiagnostic[] {
  const { queue, objects, cluster } = plane;
  const tried = [...new Map(queue.records.map(({ pod }) => [pod.template, pod])).values()];
  const held = [...groupBy(queue.held, ([, reason]) => reason)].map(([reason, entries]) =>
    heldFinding(
      reason,
      entries.map(([pod]) => pod),
    ),
  );
  const hasClaims = cluster.journal.pods.some(({ template }) => template.claims.length > 0);
  const findings = [
    ...countFindings(objects),
    ...held,
    ...kubeletGaps(cluster),
    ...releaseGaps(plane, tried),
    ...(hasClaims
      ? storageFindings(
          cluster,
          queue.records.map(({ pod }) => pod),
        )
      : []),
    ...(hasClaims ? sharedDiskFindings(plane) : []),
    ...windowsFindings(cluster, tried),
    ...dumpGaps(plane, tried),
  ];

  for (const object of ofKind(objects, "IncompleteDump"))
    findings.push(finding("warning", "dump-incomplete", incompleteSentence(object.spec), fieldOf(object)));
  const selecting = objects.some(({ kind }) => kind === "Namespace") ? undefined : tried.find(selectsNamespacesByLabel);
  if (selecting) {
    const message =
      "A term selects namespaces by label, and no Namespace is listed, so each is assumed to have only its name.";
    findings.push(finding("warning", "dump-lacks", message, within(selecting.source, "affinity")));
  }
  const roomless = cluster.firstStates.find(({ pods }) => pods === 0);
  if (roomless)
    findings.push(
      finding(
        "warning",
        "no-allocatable",
        `Node ${roomless.name} has no allocatable pods, so nothing fits on it. Give it status.allocatable with cpu, memory and pods.`,
        roomless.source,
      ),
    );
  return findings;
}
