// Where a pod's volumes let a node be. Follows scheduling/volumetopology.go.
import { type FieldRef, within } from "../../../model/field.ts";
import type { NodeSelector } from "../../../model/pod.ts";
import { HOSTNAME, ZONE } from "../../../model/well-known.ts";
import { zoneOf } from "../../../scheduler/node.ts";
import type { Claim } from "../../../scheduler/snapshot/claims.ts";
import type { Snapshot } from "../../../scheduler/snapshot/snapshot.ts";
import type { ClusterPod } from "../../state/pods-and-nodes.ts";
import { ANY_KEY, conflictOf, NO_REQUIREMENTS, oneOf, valueSetOf } from "../requirements.ts";
import type { PodError } from "./pod-error.ts";
import { requirementsOfClauses } from "./pod-needs.ts";
import type { LabelRule, VolumePlace } from "./request.ts";

const ANYWHERE: readonly VolumePlace[] = [{ rules: [], requirements: NO_REQUIREMENTS }];

function placeOf(rules: readonly LabelRule[]): VolumePlace {
  return { rules, requirements: requirementsOfClauses(rules) };
}

function placesOfClaim(claim: Claim, pod: ClusterPod, field: FieldRef): VolumePlace[] {
  const placesOf = (selector: NodeSelector | undefined, source: FieldRef): VolumePlace[] =>
    (selector?.nodeSelectorTerms ?? []).map(({ matchExpressions = [] }) =>
      placeOf(
        matchExpressions
          .filter(({ key }) => key !== HOSTNAME)
          .map((each) => ({ origin: "volume", set: valueSetOf(each), field: source, pod: pod.key })),
      ),
    );
  const { volume, first, provisioning } = claim;
  const { scope, allowedTopologies } = provisioning ?? {};
  const zone = first && (scope ?? "zone") === "zone" ? zoneOf(first.node.labels) : undefined;
  if (volume) return placesOf(volume.nodeAffinity, within(volume.source, "spec", "nodeAffinity"));
  if (zone) return [placeOf([{ origin: "volume", set: oneOf(ZONE, [zone]), field, pod: pod.key }])];
  return allowedTopologies ? placesOf(allowedTopologies.selector, allowedTopologies.source) : [];
}

export function volumePlaces(pod: ClusterPod, snapshot: Snapshot): readonly VolumePlace[] {
  let places = ANYWHERE;
  for (const { key, path } of pod.template.claims) {
    const own = placesOfClaim(snapshot.claim(key), pod, within(pod.source, ...path));
    const pairs = places.flatMap((before) => own.map((added) => [before, added] as const));
    const agreeing = pairs.filter(([a, b]) => !conflictOf(a.requirements, b.requirements, ANY_KEY));
    if (pairs.length > 0)
      places = (agreeing.length > 0 ? agreeing : pairs).map(([a, b]) => placeOf([...a.rules, ...b.rules]));
  }
  return places;
}

/** A claim that no new node would make usable. */
export function volumeError({ template, source }: ClusterPod, snapshot: Snapshot): PodError | undefined {
  const unusable = template.claims.find(({ key }) => snapshot.claim(key).refusal);
  return unusable && { kind: "volume", claim: unusable.key, field: within(source, ...unusable.path) };
}
