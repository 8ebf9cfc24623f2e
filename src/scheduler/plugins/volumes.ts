import { type FieldRef, within } from "../../model/field.ts";
import { bareName } from "../../model/phrase.ts";
import type { Labels, NodeSelector } from "../../model/pod.ts";
import type { RejectionCause } from "../../model/rejection.ts";
import { labelOf, matchesNodeSelector } from "../../model/selector.ts";
import { BETA_REGION, BETA_ZONE, REGION, ZONE } from "../../model/well-known.ts";
import type { PodInfo } from "../node.ts";
import { zoneOf } from "../node.ts";
import { always, type Filter, namesOf, never, type Plugin } from "../plugin.ts";
import { type Claim, freeVolumeFor } from "../snapshot/claims.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { selectorMisses } from "./node-affinity.ts";

const AFFINITY_CONFLICT: RejectionCause = { kind: "volume-affinity" };
const CANNOT_PROVISION: RejectionCause = { kind: "no-volume" };
const GA_KEYS = new Map([
  [ZONE, ZONE],
  [REGION, REGION],
  [BETA_ZONE, ZONE],
  [BETA_REGION, REGION],
]);

interface Mount {
  name: string;
  claim: Claim;
  field: FieldRef;
}

function mountsOf({ template, source }: PodInfo, snapshot: Snapshot): Mount[] {
  return template.claims.map(({ key, path }) => {
    const claim = snapshot.claim(key);
    return { name: bareName(key), claim, field: claim.source ?? within(source, ...path) };
  });
}

function selectorFilter(
  cause: RejectionCause,
  selector: NodeSelector,
  subject: string,
  field: FieldRef,
  snapshot: Snapshot,
): Filter {
  return {
    cause,
    rejects: (slot) => !matchesNodeSelector(selector, snapshot.node(slot).state),
    resolvable: never,
    evidence: (slot) => selectorMisses(selector, snapshot.node(slot).state, subject, field),
  };
}

function bindingFilters({ name, claim, field }: Mount, snapshot: Snapshot): Filter[] {
  const { volume, first, allowedTopologies: allowed } = claim;
  if (volume) {
    if (!volume.nodeAffinity) return [];
    const affinityField = within(volume.source, "spec", "nodeAffinity", "required");
    return [selectorFilter(AFFINITY_CONFLICT, volume.nodeAffinity, `Volume ${volume.name}`, affinityField, snapshot)];
  }
  if (claim.candidates) {
    const text = `The StorageClass of ${name} makes no volumes, and no free one that is listed can be reached from here.`;
    const rejects = (slot: number): boolean => !freeVolumeFor(claim, snapshot.node(slot).state);
    return [{ cause: CANNOT_PROVISION, rejects, resolvable: never, evidence: () => [{ text, field }] }];
  }
  if (first?.zone !== undefined) {
    const text = `Claim ${name} got its volume in zone ${first.zone}, where ${bareName(first.pod.key)} first ran.`;
    return [
      {
        cause: AFFINITY_CONFLICT,
        rejects: (slot) => zoneOf(snapshot.node(slot).state.labels) !== first.zone,
        resolvable: never,
        evidence: () => [{ text, field }],
      },
    ];
  }
  if (!allowed) return [];
  return [selectorFilter(CANNOT_PROVISION, allowed.selector, `The StorageClass of ${name}`, allowed.source, snapshot)];
}

export function volumeBinding(): Plugin {
  return {
    reportsEveryReason: true,
    preFilter(pod, snapshot) {
      const unusable = mountsOf(pod, snapshot).find(({ claim }) => claim.refusal);
      if (!unusable?.claim.refusal) return undefined;
      const text = `Claim ${unusable.name} has no volume that the pod can use.`;
      return { refusal: unusable.claim.refusal, evidence: [{ text, field: unusable.field }] };
    },
    filters: (pod, snapshot) => mountsOf(pod, snapshot).flatMap((mount) => bindingFilters(mount, snapshot)),
  };
}

/** A node with none of the topology labels passes: the cluster may have just one zone. */
function isOutside(labels: Labels, key: string, values: readonly string[]): boolean {
  if (![...GA_KEYS.keys()].some((known) => labelOf(labels, known) !== undefined)) return false;
  const value = labelOf(labels, key) ?? labelOf(labels, GA_KEYS.get(key) ?? key);
  return value === undefined || !values.includes(value);
}

function zoneFilters({ claim: { volume } }: Mount, snapshot: Snapshot): Filter[] {
  if (!volume) return [];
  return Object.entries(volume.labels)
    .filter(([key]) => GA_KEYS.has(key))
    .map(([key, value]) => {
      const values = value.split("__");
      return {
        cause: { kind: "volume-zone" },
        rejects: (slot) => isOutside(snapshot.node(slot).state.labels, key, values),
        resolvable: never,
        evidence: () => [
          {
            text: `Volume ${volume.name} is in ${values.join(" and ")}, and the node is not.`,
            field: within(volume.source, "metadata", "labels", key),
          },
        ],
      };
    });
}

export function volumeZone(): Plugin {
  return { filters: (pod, snapshot) => mountsOf(pod, snapshot).flatMap((mount) => zoneFilters(mount, snapshot)) };
}

export function volumeRestrictions(): Plugin {
  return {
    filters: (pod, snapshot) =>
      mountsOf(pod, snapshot)
        .filter(({ claim }) => claim.readWriteOncePod)
        .map(({ name, claim, field }) => ({
          cause: { kind: "claim-in-use", claim: name },
          rejects: () => claim.users.size > 0,
          resolvable: always,
          evidence: () => [
            { text: `Claim ${name} allows one pod at a time, and is in use.`, pods: namesOf([...claim.users]), field },
          ],
        })),
  };
}
