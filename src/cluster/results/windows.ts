// The scheduler reads neither an image's platform nor `spec.os`, so only a pod's own rules keep it off Windows nodes.
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { within } from "../../model/field.ts";
import { listOf } from "../../model/phrase.ts";
import type { PodSpec } from "../../model/pod.ts";
import { labelOf } from "../../model/selector.ts";
import { repellingTaint } from "../../model/taint.ts";
import type { NodeState } from "../../model/timeline.ts";
import { OS } from "../../model/well-known.ts";
import { matchesNodeRules } from "../../scheduler/plugins/node-affinity.ts";
import type { Cluster } from "../state/cluster.ts";
import type { ClusterPod } from "../state/pods-and-nodes.ts";

const WINDOWS_IMAGE = /windows|nanoserver|servercore|ltsc20/i;

/** A pod that says nothing is taken to be for Linux, unless it names Windows in a rule, a toleration or an image. */
function isForLinux({ os, containers, nodeSelector, affinity, tolerations }: PodSpec): boolean {
  if (os?.name) return os.name === "linux";
  const images = containers.map(({ image }) => image);
  return !WINDOWS_IMAGE.test(JSON.stringify([images, nodeSelector, affinity?.nodeAffinity, tolerations]));
}

function mayLand(spec: PodSpec, node: NodeState): boolean {
  return matchesNodeRules(spec, node) && !repellingTaint(node.taints, spec.tolerations ?? []);
}

/** One for each workload among the pods that the scheduler has tried. */
export function windowsFindings({ firstStates }: Cluster, tried: readonly ClusterPod[]): FieldDiagnostic[] {
  const windows = firstStates.filter(({ labels }) => labelOf(labels, OS) === "windows");
  if (windows.length === 0) return [];
  const found = new Map<ClusterPod["owner"], FieldDiagnostic>();
  for (const {
    owner,
    template: { spec },
    source,
  } of tried) {
    if (found.has(owner) || !isForLinux(spec)) continue;
    const open = windows.filter((node) => mayLand(spec, node)).map(({ name }) => name);
    if (open.length === 0) continue;
    const message = `Nothing keeps ${owner.record.name} off Windows (${listOf(open, 3)}), where a Linux image cannot start.${spec.os ? " The scheduler does not read spec.os." : ""} Add the nodeSelector ${OS}: linux.`;
    found.set(owner, {
      severity: "warning",
      code: "windows-node",
      message,
      field: within(source, spec.os ? "os" : "nodeSelector"),
    });
  }
  return [...found.values()];
}
