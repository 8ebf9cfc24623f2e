import type {
  CSIDriver,
  CSINode,
  CSIStorageCapacity,
  PersistentVolume,
  PersistentVolumeClaim,
  PersistentVolumeSpec,
  StorageClass,
} from "../../model/storage.ts";
import { KNOWN_PROVISIONERS, REPLICATION_PARAMETERS, REPLICATIONS } from "../../model/storage-drivers.ts";
import { LABEL_KEY } from "./formats.ts";
import { metadata, TYPE_FIELDS } from "./metadata.ts";
import { quantity, resourceList } from "./resources.ts";
import { choice, described, dictionary, flag, integer, list, struct, text } from "./schema.ts";
import { labelSelector, nodeSelector, TOPOLOGY_KEYS } from "./selectors.ts";
import { accessModes, claimSpec, DISKS, UNREAD_DRIVERS, volumeAttributesClassName, volumeMode } from "./volumes.ts";

export const persistentVolumeClaim = struct<PersistentVolumeClaim>(
  "A pod's claim on a volume, which ties the pod to wherever that volume is.",
  {
    ...TYPE_FIELDS,
    metadata,
    spec: claimSpec,
    status: struct(
      "Its state.",
      { phase: text("Whether it has a volume.", undefined, ["Bound", "Pending"]) },
      { unread: "*" },
    ),
  },
  { required: ["metadata"] },
);

const driver = text("The CSI driver.", undefined, KNOWN_PROVISIONERS);
const unattached = struct(
  "Storage that needs no attaching, so pods on any node that reaches it can start.",
  {},
  { unread: "*" },
);

const volumeSpec = struct<PersistentVolumeSpec>(
  "Where it is, and which claims it suits.",
  {
    nodeAffinity: struct("The nodes that can reach it.", { required: nodeSelector }),
    storageClassName: text("The class whose claims it can serve."),
    claimRef: struct(
      "The claim that it is kept for.",
      {
        namespace: text("The claim's namespace."),
        name: text("The claim's name."),
        uid: text("With this, a new claim of the same name does not get the volume."),
      },
      { unread: "apiVersion fieldPath kind resourceVersion" },
    ),
    capacity: resourceList("Its size. A claim takes the smallest volume that is large enough."),
    accessModes,
    volumeMode,
    volumeAttributesClassName,
    csi: struct(
      "A volume of a CSI driver, which counts against that driver's limit on a node.",
      { driver, volumeHandle: text("The driver's name for the volume.") },
      { unread: "*" },
    ),
    local: unattached,
    hostPath: unattached,
    nfs: unattached,
    azureFile: unattached,
    cephfs: unattached,
    glusterfs: unattached,
    ...DISKS,
  },
  { unread: `${UNREAD_DRIVERS} mountOptions persistentVolumeReclaimPolicy` },
);

export const persistentVolume = struct<PersistentVolume>(
  "A disk. Its node affinity and zone labels say where its pods can run.",
  {
    ...TYPE_FIELDS,
    metadata,
    spec: volumeSpec,
    status: struct(
      "Its state.",
      {
        phase: text("No claim gets a Released or Failed volume.", undefined, [
          "Available",
          "Bound",
          "Released",
          "Failed",
        ]),
      },
      { unread: "*" },
    ),
  },
  { required: ["metadata"] },
);

const topologyLabel = struct(
  "A node label and its allowed values.",
  { key: text("The node label.", LABEL_KEY, TOPOLOGY_KEYS), values: list("Any of these will do.", text("")) },
  { required: ["key", "values"] },
);

export const storageClass = struct<StorageClass>(
  "How, when and where volumes are made for claims.",
  {
    ...TYPE_FIELDS,
    metadata,
    provisioner: text("The driver that makes them.", undefined, KNOWN_PROVISIONERS),
    parameters: dictionary(
      "For the driver. Some make a disk reach more than one zone.",
      text("", undefined, REPLICATIONS),
      {
        prune(all) {
          const read = Object.entries(all).filter(([key]) => REPLICATION_PARAMETERS.test(key));
          return read.length > 0 ? Object.fromEntries(read) : undefined;
        },
      },
    ),
    volumeBindingMode: choice("WaitForFirstConsumer makes the volume where its first pod lands.", [
      "Immediate",
      "WaitForFirstConsumer",
    ]),
    allowedTopologies: list(
      "Where they can be made. One matching entry is enough.",
      struct("A place.", { matchLabelExpressions: list("All of these must hold.", topologyLabel) }),
    ),
  },
  { required: ["metadata"], unread: "allowVolumeExpansion mountOptions reclaimPolicy" },
);

const installedDriver = struct(
  "A driver on the node.",
  {
    name: driver,
    allocatable: struct("Its limit.", { count: integer("How many of its volumes the node can attach.") }),
  },
  { required: ["name"], unread: "nodeID topologyKeys" },
);

export const csiNode = struct<CSINode>(
  "How many volumes the node of this name can attach.",
  {
    ...TYPE_FIELDS,
    metadata,
    spec: struct("Its drivers.", { drivers: list("Each has its own limit.", installedDriver) }),
  },
  { required: ["metadata"], unread: "status" },
);

export const csiDriver = struct<CSIDriver>(
  "What a storage driver asks of Kubernetes.",
  {
    ...TYPE_FIELDS,
    metadata,
    spec: struct(
      "Its settings.",
      {
        attachRequired: flag(
          "Unless false, a ReadWriteOnce volume must leave one node before a pod on another can start.",
        ),
        storageCapacity: flag("Has the scheduler look for room in CSIStorageCapacity objects."),
        preventPodSchedulingIfMissing: flag("From 1.37, keeps pods off nodes that lack the driver."),
      },
      { unread: "*" },
    ),
  },
  { required: ["metadata"] },
);

export const csiStorageCapacity = struct<CSIStorageCapacity>(
  "The room that a driver has for new volumes, as seen from some nodes.",
  {
    ...TYPE_FIELDS,
    metadata,
    storageClassName: text("The class that the room is for."),
    nodeTopology: described("The nodes that can reach it. Left out, none.", labelSelector),
    capacity: described("All the room.", quantity),
    maximumVolumeSize: described("The largest volume that can be made. Left out, the capacity.", quantity),
  },
  { required: ["metadata", "storageClassName"] },
);
