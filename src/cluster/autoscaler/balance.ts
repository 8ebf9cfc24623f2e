// Follows cluster-autoscaler/processors/nodegroupset/balancing_processor.go and compare_nodegroups.go.
import { sumOf } from "../../model/collections.ts";
import type { Amounts } from "../../model/quantity.ts";
import { labelOf } from "../../model/selector.ts";
import { BETA_REGION, BETA_ZONE, HOSTNAME, REGION, ZONE } from "../../model/well-known.ts";
import { headroomOf, type NodeGroup } from "./groups.ts";
import type { Settings } from "./settings.ts";
import type { Template } from "./template.ts";

const AZURE_POOL_LABELS = ["agentpool", "kubernetes.azure.com/agentpool"];
const AWS_ZONE_ID = "topology.k8s.aws/zone-id";

/** A scenario names no cloud, so the lists for AWS, GCE and Azure all apply. */
const IGNORED_LABELS: ReadonlySet<string> = new Set([
  HOSTNAME,
  ZONE,
  REGION,
  BETA_ZONE,
  BETA_REGION,
  "beta.kubernetes.io/fluentd-ds-ready",
  "kops.k8s.io/instancegroup",
  "alpha.eksctl.io/instance-id",
  "alpha.eksctl.io/nodegroup-name",
  "eks.amazonaws.com/nodegroup",
  "k8s.amazonaws.com/eniConfig",
  "lifecycle",
  "topology.ebs.csi.aws.com/zone",
  "topology.gke.io/zone",
  ...AZURE_POOL_LABELS,
  "aksEngineVersion",
  "creationSource",
  "poolName",
  "resourceNameSuffix",
  "kubernetes.azure.com/consolidated-additional-properties",
  "kubernetes.azure.com/node-image-version",
  "topology.disk.csi.azure.com/zone",
]);

/** Every real node has these, so a listed node without them has only left them out. */
const KUBELET_LABELS = ["kubernetes.io/os", "kubernetes.io/arch"];

const MEMORY_CAPACITY_TOLERANCE = 0.015;
const ROOM_TOLERANCE = 0.05;

function agree(a: Amounts, b: Amounts, toleranceFor: (resource: string) => number): boolean {
  return [...a.keys(), ...b.keys()].every((resource) => {
    // Every real node has a disk too.
    if (resource === "ephemeral-storage" && a.has(resource) !== b.has(resource)) return true;
    const [first, second] = [a.get(resource) ?? 0, b.get(resource) ?? 0];
    return Math.abs(first - second) <= Math.max(first, second) * toleranceFor(resource);
  });
}

function freeOn({ node, overhead }: Template): Amounts {
  return new Map(
    [...node.allocatable].map(([resource, amount]) => [
      resource,
      amount - sumOf(overhead, ({ template }) => template.requests.get(resource) ?? 0),
    ]),
  );
}

function labelsAgree(key: string, first: string | undefined, second: string | undefined): boolean {
  const leftOut = KUBELET_LABELS.includes(key) && (first === undefined || second === undefined);
  return first === second || leftOut || IGNORED_LABELS.has(key);
}

export function areSimilar(a: Template, b: Template, { ignoresAwsZoneId }: Settings): boolean {
  const [first, second] = [a.node.state.labels, b.node.state.labels];
  // The groups of one Azure pool are similar whatever their nodes are like.
  if (AZURE_POOL_LABELS.some((key) => first[key] && first[key] === second[key])) return true;
  const keys = Object.keys({ ...first, ...second }).filter((key) => !(ignoresAwsZoneId && key === AWS_ZONE_ID));
  return (
    agree(a.node.capacity, b.node.capacity, (resource) => (resource === "memory" ? MEMORY_CAPACITY_TOLERANCE : 0)) &&
    agree(a.node.allocatable, b.node.allocatable, () => ROOM_TOLERANCE) &&
    agree(freeOn(a), freeOn(b), () => ROOM_TOLERANCE) &&
    keys.every((key) => labelsAgree(key, labelOf(first, key), labelOf(second, key)))
  );
}

/** Deals the nodes one at a time to the smallest group whose pool has room. */
export function deal(count: number, groups: readonly NodeGroup[]): Map<NodeGroup, number> {
  const dealt = new Map<NodeGroup, number>();
  const room = new Map(groups.map(({ pool }) => [pool, headroomOf(pool)]));
  const plannedSize = (group: NodeGroup): number => group.members.size + (dealt.get(group) ?? 0);
  for (let left = count; left > 0; left--) {
    const [smallest] = groups.filter(({ pool }) => room.get(pool)).sort((a, b) => plannedSize(a) - plannedSize(b));
    if (!smallest) break;
    dealt.set(smallest, (dealt.get(smallest) ?? 0) + 1);
    room.set(smallest.pool, (room.get(smallest.pool) ?? 0) - 1);
  }
  return dealt;
}
