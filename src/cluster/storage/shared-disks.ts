// A Deployment whose pods share a disk may come through a run only because they happened to score best on one node.
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { fieldOf } from "../../model/field.ts";
import { keyOf, ofKind } from "../../model/objects.ts";
import { Filtering } from "../../scheduler/filtering.ts";
import type { ClaimUse } from "../../scheduler/pod.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import { allowancesOf } from "../controllers/rolling-update.ts";
import { type ClusterPod, isActive } from "../state/pods-and-nodes.ts";
import { isExclusive } from "./attachments.ts";

function mayLandElsewhere(pod: ClusterPod, { cluster, queue }: ControlPlane): boolean {
  const profile = queue.scheduler.profileOf(pod.template);
  if (!profile || (pod.template.spec.nodeName && !pod.listed)) return false;
  const filtering = new Filtering(profile, pod, cluster.snapshot);
  return cluster.nodes().some((node) => node !== pod.node && filtering.passes(node.slot));
}

export function sharedDiskFindings(plane: ControlPlane): FieldDiagnostic[] {
  const { owners, snapshot } = plane.cluster;
  const mounting = ofKind(plane.objects, "Deployment").filter(({ spec }) =>
    spec.template.spec.volumes?.some(({ persistentVolumeClaim }) => persistentVolumeClaim),
  );
  if (mounting.length === 0) return [];
  const deployments = owners.filter(({ record }) => record.like === "Deployment");
  const byKey = new Map(deployments.map((owner) => [`${owner.record.namespace}/${owner.record.name}`, owner]));
  return mounting.flatMap((object): FieldDiagnostic[] => {
    const owner = byKey.get(keyOf(object));
    const pods = [...(owner?.pods ?? [])].filter(isActive);
    const pod = pods.findLast(({ node }) => node);
    // A step may have applied another strategy, and a pod that waits has a finding of its own.
    if (!owner || !pod || pod.source.object === "Scenario" || pods.some(({ wait }) => wait)) return [];
    const isShared = ({ key, path: [, index] }: ClaimUse): boolean =>
      pod.template.spec.volumes?.[Number(index)]?.persistentVolumeClaim !== undefined &&
      isExclusive(snapshot.claim(key));
    const disk = pod.template.claims.find(isShared);
    const replicas = owner.desired();
    const surges = object.spec.strategy?.type !== "Recreate" && allowancesOf(object, replicas).unavailable === 0;
    if (!disk || !(surges || replicas > 1) || !mayLandElsewhere(pod, plane)) return [];
    const [who, setting] = replicas > 1 ? ["its replicas", "replicas"] : ["a rollout's new pod", "strategy"];
    const message = `Nothing keeps ${who} on the node that has the ReadWriteOnce volume ${disk.name}, and on any other a pod of ${object.metadata.name} cannot start (Multi-Attach error).`;
    return [{ severity: "warning", code: "shared-disk", message, field: fieldOf(object, "spec", setting) }];
  });
}
