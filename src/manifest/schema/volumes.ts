import type { ClaimSpec, Disks, Volume } from "../../model/pod.ts";
import { cloudDiskOf } from "../../model/storage-drivers.ts";
import { DNS_LABEL, NOT_EMPTY } from "./formats.ts";
import { resourceList } from "./resources.ts";
import { choice, described, distinct, flag, list, type Schema, struct, text } from "./schema.ts";
import { labelSelector } from "./selectors.ts";

export const accessModes = list(
  "How it can be mounted.",
  choice("ReadWriteOnce is for one node at a time, and ReadWriteOncePod for one pod.", [
    "ReadWriteOnce",
    "ReadOnlyMany",
    "ReadWriteMany",
    "ReadWriteOncePod",
  ]),
);

export const volumeMode = choice("A claim and its volume must agree. Left out, Filesystem.", ["Filesystem", "Block"]);
export const volumeAttributesClassName = text("A claim and its volume must agree.");

export const claimSpec = struct<ClaimSpec>(
  "The volume that is asked for.",
  {
    volumeName: text("The PersistentVolume that it is bound to."),
    storageClassName: text("The StorageClass that makes its volume. Left out, the default one; empty, none."),
    accessModes,
    resources: struct("Its size.", { requests: resourceList("Such as storage: 10Gi.") }, { unread: "claims limits" }),
    selector: described("It takes only a volume that exists and has these labels.", labelSelector),
    volumeMode,
    volumeAttributesClassName,
  },
  { unread: "dataSource dataSourceRef" },
);

const readOnly = flag("Pods on a node can share a disk that they all only read.");

function disk(description: string, fields: Record<string, Schema>): Schema {
  return struct(description, fields, { unread: "*" });
}

export const DISKS: Record<keyof Disks, Schema> = {
  awsElasticBlockStore: disk("An EBS volume.", { volumeID: text("Its id.") }),
  gcePersistentDisk: disk("A Compute Engine disk.", { pdName: text("Its name."), readOnly }),
  azureDisk: disk("An Azure disk.", { diskURI: text("Its address.") }),
  cinder: disk("An OpenStack volume.", { volumeID: text("Its id.") }),
  portworxVolume: disk("A Portworx volume.", { volumeID: text("Its id.") }),
  iscsi: disk("An iSCSI disk.", { iqn: text("The target's name."), readOnly }),
  rbd: disk("A Ceph block device.", {
    monitors: list("The Ceph cluster's monitors.", text("An address.")),
    pool: text("Left out, rbd."),
    image: text("Its name in the pool."),
    readOnly,
  }),
};

export const UNREAD_DRIVERS = "fc flexVolume flocker photonPersistentDisk quobyte scaleIO storageos vsphereVolume";

const volume = struct<Volume>(
  "Storage for the pod's containers.",
  {
    name: text("Unique within the pod.", DNS_LABEL),
    persistentVolumeClaim: struct(
      "A claim whose volume may tie the pod to a zone or a node.",
      { claimName: text("A claim in the pod's namespace.", NOT_EMPTY) },
      { required: ["claimName"], unread: "readOnly" },
    ),
    ephemeral: struct("A claim that is made for each pod, and deleted with it.", {
      volumeClaimTemplate: struct("The claim.", { spec: claimSpec }, { unread: "metadata" }),
    }),
    emptyDir: struct(
      "Scratch space. On disk, it keeps the autoscaler from removing the node.",
      { medium: text("Memory, or the node's disk if left out.", undefined, ["Memory"]) },
      { unread: "mode sizeLimit" },
    ),
    hostPath: struct(
      "A folder of the node. It keeps the autoscaler from removing the node.",
      {},
      { unread: "path type" },
    ),
    image: struct(
      "The files of an image. From 1.36, nodes that already hold it score a little higher.",
      { reference: text("The image.") },
      { unread: "pullPolicy" },
    ),
    ...DISKS,
  },
  {
    required: ["name"],
    unread: `${UNREAD_DRIVERS} azureFile cephfs configMap csi downwardAPI gitRepo glusterfs nfs projected secret`,
  },
);

function isRead(each: Volume): boolean {
  const { persistentVolumeClaim, ephemeral, emptyDir, hostPath, image, iscsi, rbd } = each;
  return Boolean(
    persistentVolumeClaim ?? ephemeral ?? emptyDir ?? hostPath ?? image ?? iscsi ?? rbd ?? cloudDiskOf(each),
  );
}

export const volumes = list<Volume>("Claims, disks and local storage affect placement.", volume, {
  rule: distinct<Volume>("The name", ({ name }) => name),
  prune: (all) => all.filter(isRead),
});
