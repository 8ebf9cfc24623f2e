import { namespaceOf } from "../../src/model/objects.ts";
import type { Labels, Requirement } from "../../src/model/pod.ts";
import type { PersistentVolume, PersistentVolumeClaim, StorageClass } from "../../src/model/storage.ts";
import { BETA_REGION, BETA_ZONE, BIND_COMPLETED, HOSTNAME, REGION, ZONE } from "../../src/model/well-known.ts";
import type { Dice } from "./dice.ts";
import { nodeName, REGIONS, ZONES } from "./vocabulary.ts";

export const DRIVER = "disk.example.com";
const SIZE = { storage: "1Gi" };

interface Location {
  labels?: Labels;
  /** The terms of its node affinity. */
  terms?: Requirement[][];
}

export function labelled(key: string, value: string): Requirement {
  return { key, operator: "In", values: [value] };
}

export function volumeOf(claim: PersistentVolumeClaim, { labels, terms }: Location): PersistentVolume {
  const spec = {
    accessModes: claim.spec?.accessModes,
    storageClassName: claim.spec?.storageClassName,
    capacity: claim.spec?.resources?.requests ?? SIZE,
    volumeMode: claim.spec?.volumeMode,
    csi: { driver: DRIVER, volumeHandle: claim.metadata.name },
    claimRef: { name: claim.metadata.name, namespace: namespaceOf(claim) },
    nodeAffinity: terms && { required: { nodeSelectorTerms: terms.map((matchExpressions) => ({ matchExpressions })) } },
  };
  return { apiVersion: "v1", kind: "PersistentVolume", metadata: { name: claim.metadata.name, labels }, spec };
}

function location(dice: Dice): Location {
  const regional = dice.feature("claims", 0.6, () => ({
    labels: Object.fromEntries(
      dice.some(1, 2, [
        [ZONE, dice.pick(...ZONES)],
        [BETA_ZONE, dice.pick(...ZONES, "a__b")],
        [REGION, dice.pick(...REGIONS)],
        [BETA_REGION, dice.pick(...REGIONS)],
      ]),
    ),
  }));
  return (
    regional ??
    dice.pick<Location[]>(
      { labels: { [ZONE]: dice.pick("a", "b", "a__c") } },
      { terms: [[labelled(ZONE, dice.pick(...ZONES))]] },
      { terms: [[labelled(HOSTNAME, nodeName(dice.int(0, 2)))]] },
    )
  );
}

function storageClass(dice: Dice, name: string): StorageClass {
  return {
    apiVersion: "storage.k8s.io/v1",
    kind: "StorageClass",
    metadata: { name },
    provisioner: dice.chance(0.8) ? DRIVER : "kubernetes.io/no-provisioner",
    volumeBindingMode: dice.chance(0.75) ? "WaitForFirstConsumer" : "Immediate",
    allowedTopologies: dice.maybe(0.5, () => [
      { matchLabelExpressions: [{ key: ZONE, values: dice.some(1, 2, ZONES) }] },
    ]),
  };
}

export type Storage = PersistentVolume | PersistentVolumeClaim | StorageClass;

/** A claim with its volume, or a Pending one with its class. */
export function storage(dice: Dice, name: string, namespace: string): Storage[] {
  const accessModes = [dice.feature("claims", 0.15, () => "ReadWriteOncePod") ?? "ReadWriteOnce"];
  const spec = { accessModes, resources: { requests: SIZE } };
  const claim = { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name, namespace } } as const;
  if (dice.allows("claims") && dice.chance(0.35)) {
    const pending = { ...claim, spec: { ...spec, storageClassName: name }, status: { phase: "Pending" } };
    return [storageClass(dice, name), pending];
  }
  const bound = {
    ...claim,
    metadata: { ...claim.metadata, annotations: { [BIND_COMPLETED]: "yes" } },
    spec: { ...spec, storageClassName: "", volumeName: name },
  };
  return [volumeOf(bound, location(dice)), bound];
}
