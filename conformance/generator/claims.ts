// Claims that wait for their pod, and all that the scheduler weighs before it binds them.
import type { KubeObject, Node } from "../../src/model/objects.ts";
import type { ClaimSpec, Volume } from "../../src/model/pod.ts";
import type {
  CSINode,
  CSIStorageCapacity,
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
} from "../../src/model/storage.ts";
import { NO_PROVISIONER } from "../../src/model/storage-drivers.ts";
import { HOSTNAME, ZONE } from "../../src/model/well-known.ts";
import { type Dice, present } from "./dice.ts";
import { ZONES } from "./vocabulary.ts";
import { DRIVER, labelled } from "./volumes.ts";

const apiVersion = "storage.k8s.io/v1";
const CLASSES = { disk: DRIVER, local: NO_PROVISIONER };

function storageClass([name, provisioner]: [string, string]): StorageClass {
  return {
    apiVersion,
    kind: "StorageClass",
    metadata: { name },
    provisioner,
    volumeBindingMode: "WaitForFirstConsumer",
  };
}

function csiNode(dice: Dice, { metadata: { name } }: Node): CSINode {
  const drivers = [{ name: DRIVER, nodeID: name, allocatable: dice.maybe(0.9, () => ({ count: dice.int(0, 3) })) }];
  return { apiVersion, kind: "CSINode", metadata: { name }, spec: { drivers } };
}

function capacity(dice: Dice, zone: string): CSIStorageCapacity {
  return {
    apiVersion,
    kind: "CSIStorageCapacity",
    metadata: { name: zone },
    storageClassName: "disk",
    nodeTopology: dice.maybe(0.9, () => ({ matchLabels: { [ZONE]: zone } })),
    capacity: dice.pick("4Gi", "100Gi", "100Gi", undefined),
    maximumVolumeSize: dice.pick("2Gi", "50Gi", undefined, undefined),
  };
}

/** No two are of a size, since the scheduler would choose between them at random. */
function freeVolume(dice: Dice, index: number, nodes: readonly Node[]): PersistentVolume {
  const name = `free-${index}`;
  const place = dice.pick(labelled(HOSTNAME, dice.pick(...nodes).metadata.name), labelled(ZONE, dice.pick(...ZONES)));
  const source = dice.pick({ local: { path: "/mnt" } }, { csi: { driver: DRIVER, volumeHandle: name } });
  return {
    apiVersion: "v1",
    kind: "PersistentVolume",
    metadata: { name, labels: { speed: dice.pick("fast", "slow") } },
    spec: {
      ...source,
      storageClassName: dice.pick("local", "local", "disk"),
      capacity: { storage: `${dice.pick(1, 5, 20) * 1024 + index}Mi` },
      accessModes: dice.chance(0.85)
        ? ["ReadWriteOnce"]
        : dice.pick(["ReadOnlyMany"], ["ReadWriteOnce", "ReadOnlyMany"]),
      volumeMode: dice.maybe(0.1, () => "Block"),
      nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [place] }] } },
    },
    status: { phase: dice.chance(0.9) ? "Available" : "Released" },
  };
}

export function storageObjects(dice: Dice, nodes: readonly Node[]): KubeObject[] {
  const spec = { storageCapacity: dice.chance(0.5) };
  return present<KubeObject>(
    ...Object.entries(CLASSES).map(storageClass),
    dice.maybe(0.8, () => ({ apiVersion, kind: "CSIDriver", metadata: { name: DRIVER }, spec })),
    ...nodes.map((node) => dice.maybe(0.8, () => csiNode(dice, node))),
    ...ZONES.map((zone) => dice.maybe(0.85, () => capacity(dice, zone))),
    ...dice.times(2, 14, (index) => freeVolume(dice, index, nodes)),
  );
}

function claimSpec(dice: Dice, index: number): ClaimSpec {
  const storageClassName = dice.pick("disk", "disk", "local");
  return {
    storageClassName,
    accessModes: [dice.chance(0.9) ? "ReadWriteOnce" : "ReadOnlyMany"],
    resources: { requests: { storage: `${dice.pick(1, 1, 3, 10) * 1000 + index}Mi` } },
    volumeMode: dice.maybe(0.08, () => "Block"),
    selector: dice.maybe(storageClassName === "local" ? 0.25 : 0, () => ({ matchLabels: { speed: "fast" } })),
  };
}

function inlineDisk(dice: Dice): Omit<Volume, "name"> {
  const [name, readOnly] = [dice.pick("one", "two"), dice.chance(0.4)];
  const iscsi = { iqn: `iqn.2026-01.com.example:${name}`, targetPortal: "192.0.2.1:3260", lun: 0, readOnly };
  return dice.pick(
    { iscsi },
    { gcePersistentDisk: { pdName: name, readOnly } },
    { awsElasticBlockStore: { volumeID: `vol-${name}` } },
    { rbd: { monitors: dice.some(1, 2, ["192.0.2.1", "192.0.2.2"]), image: name, readOnly } },
  );
}

/** A pod's volumes, and the claims that they name. */
export function podVolumes(
  dice: Dice,
  owner: string,
  namespace: string,
): { volumes: Volume[]; claims: PersistentVolumeClaim[] } {
  const claims: PersistentVolumeClaim[] = [];
  const volumes = dice.times(1, 2, (index): Volume => {
    const [name, spec] = [`data${index}`, claimSpec(dice, index)];
    if (dice.chance(0.2)) return { name, ...inlineDisk(dice) };
    if (dice.chance(0.6)) return { name, ephemeral: { volumeClaimTemplate: { spec } } };
    const claimName = `${owner}-${name}`;
    claims.push({ apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: claimName, namespace }, spec });
    return { name, persistentVolumeClaim: { claimName } };
  });
  return { volumes, claims };
}
