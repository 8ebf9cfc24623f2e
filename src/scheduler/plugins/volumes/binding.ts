// Follows pkg/scheduler/framework/plugins/volumebinding/binder.go.
import type { Evidence } from "../../../model/explanation.ts";
import { type FieldRef, within } from "../../../model/field.ts";
import { bareName } from "../../../model/phrase.ts";
import type { NodeSelector } from "../../../model/pod.ts";
import { formatAmount } from "../../../model/quantity.ts";
import { matches } from "../../../model/selector.ts";
import type { NodeState } from "../../../model/timeline.ts";
import { zoneOf } from "../../node.ts";
import { type Filter, never, type Plugin } from "../../plugin.ts";
import {
  type BoundVolume,
  freeVolumeFor,
  reaches,
  type StorageCapacity,
  seenByDriver,
  seenBySelector,
  smallestFirst,
} from "../../snapshot/claims.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { selectorMisses } from "../node-affinity.ts";
import { type ClaimMount, mountsOf } from "./mounts.ts";

function misses(selector: NodeSelector, node: NodeState, subject: string, field: FieldRef): Evidence[] {
  return selectorMisses(selector, seenBySelector(node, selector), subject, field);
}

function affinityFilter(
  snapshot: Snapshot,
  admits: (node: NodeState) => boolean,
  evidence: (node: NodeState) => Evidence[],
): Filter {
  return {
    cause: { kind: "volume-affinity" },
    rejects: (slot) => !admits(snapshot.node(slot).state),
    resolvable: never,
    evidence: (slot) => evidence(snapshot.node(slot).state),
  };
}

/** For a claim that has its volume: a listed one, or one that was made where its first pod ran. */
function boundFilter({ name, claim, field }: ClaimMount, snapshot: Snapshot): Filter | undefined {
  const { volume, first, provisioning } = claim;
  const { scope = "zone", allowedTopologies } = provisioning ?? {};
  const selecting = (selector: NodeSelector, subject: string, source: FieldRef): Filter =>
    affinityFilter(
      snapshot,
      (node) => reaches(node, selector),
      (node) => misses(selector, node, subject, source),
    );
  if (volume)
    return (
      volume.nodeAffinity &&
      selecting(volume.nodeAffinity, `Volume ${volume.name}`, within(volume.source, "spec", "nodeAffinity", "required"))
    );
  if (!first) return undefined;
  if (scope === "cluster")
    return (
      allowedTopologies && selecting(allowedTopologies.selector, `The volume of ${name}`, allowedTopologies.source)
    );
  const placeOf = (node: NodeState): string | undefined => (scope === "node" ? node.name : zoneOf(node.labels));
  const place = placeOf(first.node);
  if (place === undefined) return undefined;
  const where = scope === "node" ? `on the disk of ${place}` : `in zone ${place}`;
  const text = `Claim ${name} got its volume ${where}, where ${bareName(first.pod.key)} first ran.`;
  return affinityFilter(
    snapshot,
    (node) => placeOf(node) === place,
    () => [{ text, field }],
  );
}

export function capacitiesOn(node: NodeState, capacities: readonly StorageCapacity[]): StorageCapacity[] {
  return capacities.filter(({ topology }) => matches(topology, seenByDriver(node, topology ?? []).labels));
}

interface Obstacle {
  kind: "no-volume" | "storage-capacity";
  evidence(): Evidence[];
}

function noVolume(text: string, field: FieldRef): Obstacle {
  return { kind: "no-volume", evidence: () => [{ text, field }] };
}

function provisioningObstacle({ name, claim, field }: ClaimMount, node: NodeState): Obstacle | undefined {
  const { provisioning, size } = claim;
  if (provisioning === null)
    return noVolume(
      `Nothing makes a volume for ${name}, and no listed one that suits it is free and can be reached from here.`,
      field,
    );
  const { allowedTopologies: allowed, capacities } = provisioning ?? {};
  if (allowed && !reaches(node, allowed.selector))
    return {
      kind: "no-volume",
      evidence: () => misses(allowed.selector, node, `The StorageClass of ${name}`, allowed.source),
    };
  if (!capacities || size === undefined) return undefined;
  const here = capacitiesOn(node, capacities);
  if (here.some(({ largest }) => largest >= size)) return undefined;
  return {
    kind: "storage-capacity",
    evidence() {
      const [best] = here.sort((a, b) => b.largest - a.largest);
      const supply = best ? `can make at most ${formatAmount("memory", best.largest)}` : "reports no storage";
      const text = `Claim ${name} asks for ${formatAmount("memory", size)}, and its driver ${supply} here.`;
      return [{ text, field: best?.source ?? field }];
    },
  };
}

/** The first thing that keeps the claims from all getting a volume on the node. A listed volume comes before a new one. */
function obstacleOn(node: NodeState, unbound: readonly ClaimMount[]): Obstacle | undefined {
  const promised = unbound.filter(({ claim }) => claim.selectedNode !== undefined);
  const elsewhere = promised.find(({ claim }) => claim.selectedNode !== node.name);
  if (elsewhere)
    return noVolume(
      `The volume of ${elsewhere.name} is being made for ${elsewhere.claim.selectedNode}.`,
      elsewhere.field,
    );
  const chosen = new Set<BoundVolume>();
  const unmatched = unbound.filter((mount) => {
    if (promised.includes(mount)) return false;
    const volume = freeVolumeFor(mount.claim, node, chosen);
    if (volume) chosen.add(volume);
    return !volume;
  });
  for (const mount of [...promised, ...unmatched]) {
    const obstacle = provisioningObstacle(mount, node);
    if (obstacle) return obstacle;
  }
  return undefined;
}

function isLimited({ claim: { provisioning, selectedNode } }: ClaimMount): boolean {
  return provisioning === null || Boolean(provisioning?.allowedTopologies ?? provisioning?.capacities ?? selectedNode);
}

function unboundFilter(mounts: readonly ClaimMount[], snapshot: Snapshot): Filter | undefined {
  const unbound = mounts
    .filter(({ claim }) => !claim.volume && !claim.first)
    .sort((a, b) => smallestFirst(a.claim, b.claim));
  if (!unbound.some(isLimited)) return undefined;
  const obstacleAt = (slot: number): Obstacle | undefined => obstacleOn(snapshot.node(slot).state, unbound);
  return {
    cause: (slot) => ({ kind: obstacleAt(slot)!.kind }),
    rejects: (slot) => obstacleAt(slot) !== undefined,
    resolvable: never,
    evidence: (slot) => obstacleAt(slot)!.evidence(),
  };
}

export function volumeBinding(): Plugin {
  return {
    reportsEveryReason: true,
    preFilter(pod, snapshot) {
      const refused = mountsOf(pod, snapshot).filter(({ claim }) => claim.refusal);
      // Upstream looks for a claim that is lost or going before it asks which are bound.
      const unusable = refused.find(({ claim }) => claim.refusal?.kind !== "claim-unbound") ?? refused[0];
      if (!unusable?.claim.refusal) return undefined;
      const text = `Claim ${unusable.name} has no volume that the pod can use.`;
      return { refusal: unusable.claim.refusal, evidence: [{ text, field: unusable.field }] };
    },
    filters(pod, snapshot) {
      const mounts = mountsOf(pod, snapshot);
      if (mounts.length === 0) return [];
      return [...mounts.map((mount) => boundFilter(mount, snapshot)), unboundFilter(mounts, snapshot)].filter(
        (filter) => filter !== undefined,
      );
    },
  };
}
