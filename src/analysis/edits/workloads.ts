import { fieldOf, idOf } from "../../model/field.ts";
import { isWorkload, keyOf, ofKind, type Pod } from "../../model/objects.ts";
import { listOf } from "../../model/phrase.ts";
import type { Labels, ResourceList } from "../../model/pod.ts";
import { labelOf } from "../../model/selector.ts";
import { ZONE } from "../../model/well-known.ts";
import { type CurrentRun, type Edit, freeName, type Refused } from "./edit.ts";
import { containersAsking, deploymentOf, type Pattern } from "./patterns.ts";
import { stepsOf } from "./steps.ts";

const NAMES = ["web", "api", "worker", "search", "mail", "queue", "auth", "billing"] as const;

/** A new workload must share neither a name nor an `app` label with what is there, or its rules would count those. */
function namesInUse({ manifest, timeline }: CurrentRun): Set<string> {
  const apps = manifest.objects.flatMap((object) => {
    if (isWorkload(object)) return labelOf(object.spec.template.metadata?.labels ?? {}, "app") ?? [];
    return object.kind === "Pod" ? (labelOf(object.metadata.labels ?? {}, "app") ?? []) : [];
  });
  return new Set([...apps, ...timeline.workloads.map(({ name }) => name)]);
}

export function addWorkload(currentRun: CurrentRun, pattern: Pattern): Edit {
  const taken = namesInUse(currentRun);
  const name = freeName(NAMES, taken);
  const cache = freeName([`${name}-cache`], taken);
  const objects = [
    ...(pattern === "near-cache" ? [deploymentOf("one-a-node", cache)] : []),
    deploymentOf(pattern, name, cache),
  ];
  const said = [`Added ${listOf(objects.map(({ metadata }) => metadata.name))}.`];
  if (pattern === "spread" && !currentRun.timeline.nodes.some(({ labels }) => labelOf(labels, ZONE) !== undefined))
    said.push("No node has a zone, so its pods will be Pending.");
  return { changes: objects.map((object) => ({ op: "add", object })), said };
}

export interface PodShape {
  name: string;
  node: string;
  labels: Labels;
  requests: ResourceList;
}

/** A pod that is on the node from the start. */
export function addPod({ manifest, timeline }: CurrentRun, { name, node, labels, requests }: PodShape): Edit | Refused {
  const object: Pod = {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name, ...(Object.keys(labels).length > 0 && { labels }) },
    spec: { nodeName: node, containers: containersAsking(requests) },
  };
  const taken = [...timeline.pods.name, ...ofKind(manifest.objects, "Pod").map(keyOf)];
  if (taken.includes(keyOf(object))) return { refusal: `There is a pod named ${name} already.` };
  return { changes: [{ op: "add", object }], said: [`Added ${name} to ${node}.`] };
}

/** Takes a workload or a lone pod out of the text, by its index in the timeline. */
export function removeWorkload({ manifest, timeline }: CurrentRun, workload: number): Edit | Refused {
  const record = timeline.workloads[workload];
  const source = record?.source;
  const object = source?.path.length === 0 && manifest.objects.find((other) => idOf(other) === source.object);
  if (!record || !object) return { refusal: "That workload is not an object of its own, so it cannot be removed." };
  const isRunning = timeline.pods.workload.some(
    (owner, pod) => owner === workload && timeline.pods.startNode[pod]! >= 0,
  );
  if (isRunning && record.kind !== "Pod")
    return { refusal: `${record.name} has listed pods, from which it would be inferred again. Scale it to 0 instead.` };
  const applied = stepsOf(manifest.objects).findIndex((step) => "apply" in step && idOf(step.apply) === idOf(object));
  const said =
    applied < 0
      ? `Removed ${record.name}.`
      : `${record.name} is no longer there at the start, but step ${applied + 1} applies it. Remove that step too for it to stay away.`;
  return { changes: [{ op: "remove", field: fieldOf(object) }], said: [said] };
}
