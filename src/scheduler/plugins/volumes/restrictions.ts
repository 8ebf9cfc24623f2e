// Follows pkg/scheduler/framework/plugins/volumerestrictions/volume_restrictions.go.
import { within } from "../../../model/field.ts";
import { bareName } from "../../../model/phrase.ts";
import type { Volume } from "../../../model/pod.ts";
import type { PodInfo } from "../../node.ts";
import { always, type Filter, namesOf, type Plugin } from "../../plugin.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { mountsOf } from "./mounts.ts";

/** Two pods on a node may share a disk only if both just read it, and an EBS volume not even then. */
function conflict(a: Volume, b: Volume): boolean {
  if (a.awsElasticBlockStore && b.awsElasticBlockStore)
    return a.awsElasticBlockStore.volumeID === b.awsElasticBlockStore.volumeID;
  const readsOnly = ({ gcePersistentDisk, iscsi, rbd }: Volume): boolean =>
    (gcePersistentDisk ?? iscsi ?? rbd)?.readOnly === true;
  if (readsOnly(a) && readsOnly(b)) return false;
  if (a.gcePersistentDisk && b.gcePersistentDisk) return a.gcePersistentDisk.pdName === b.gcePersistentDisk.pdName;
  if (a.iscsi && b.iscsi) return a.iscsi.iqn === b.iscsi.iqn;
  if (!a.rbd || !b.rbd) return false;
  const { monitors = [], pool = "rbd", image } = b.rbd;
  return (
    a.rbd.image === image &&
    (a.rbd.pool ?? "rbd") === pool &&
    monitors.some((monitor) => a.rbd?.monitors?.includes(monitor))
  );
}

function diskFilters({ template, source }: PodInfo, snapshot: Snapshot): Filter[] {
  return (template.spec.volumes ?? []).flatMap((volume, index): Filter[] => {
    if (!(volume.awsElasticBlockStore ?? volume.gcePersistentDisk ?? volume.iscsi ?? volume.rbd)) return [];
    const holds = (other: PodInfo): boolean =>
      other.template.spec.volumes?.some((theirs) => conflict(volume, theirs)) ?? false;
    return [
      {
        cause: { kind: "disk-conflict" },
        rejects: (slot) => snapshot.node(slot).pods.some(holds),
        resolvable: always,
        evidence: (slot) =>
          snapshot
            .node(slot)
            .pods.filter(holds)
            .map(({ key }) => ({
              text: `The disk of the volume ${volume.name} is mounted here by ${bareName(key)}, and they cannot share it.`,
              pods: [key],
              field: within(source, "volumes", index),
            })),
      },
    ];
  });
}

function onePodFilters(pod: PodInfo, snapshot: Snapshot): Filter[] {
  return mountsOf(pod, snapshot)
    .filter(({ claim }) => claim.readWriteOncePod)
    .map(({ name, claim, field }) => ({
      cause: { kind: "claim-in-use", claim: name },
      rejects: () => claim.users.size > 0,
      resolvable: always,
      evidence: () => [
        { text: `Claim ${name} allows one pod at a time, and is in use.`, pods: namesOf([...claim.users]), field },
      ],
    }));
}

export function volumeRestrictions(): Plugin {
  return { filters: (pod, snapshot) => [...diskFilters(pod, snapshot), ...onePodFilters(pod, snapshot)] };
}
