import type { ClaimSpec, PersistentVolume, PersistentVolumeClaim, StorageClass } from "../../model/storage.ts";
import { LABEL_KEY } from "./formats.ts";
import { metadata, TYPE_FIELDS } from "./metadata.ts";
import { VOLUME_DRIVERS } from "./pod.ts";
import { choice, list, struct, text } from "./schema.ts";
import { nodeSelector, TOPOLOGY_KEYS } from "./selectors.ts";

export const claimSpec = struct<ClaimSpec>(
  "The volume that is asked for.",
  {
    volumeName: text("The PersistentVolume that it is bound to."),
    storageClassName: text("The StorageClass that makes its volume."),
    accessModes: list(
      "How it can be mounted.",
      choice("ReadWriteOncePod lets only one pod use it.", [
        "ReadWriteOnce",
        "ReadOnlyMany",
        "ReadWriteMany",
        "ReadWriteOncePod",
      ]),
    ),
  },
  { unread: "dataSource dataSourceRef resources selector volumeAttributesClassName volumeMode" },
);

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

export const persistentVolume = struct<PersistentVolume>(
  "A disk. Its node affinity and zone labels say where its pods can run.",
  {
    ...TYPE_FIELDS,
    metadata,
    spec: struct<NonNullable<PersistentVolume["spec"]>>(
      "Where it is.",
      {
        nodeAffinity: struct("The nodes that can reach it.", { required: nodeSelector }),
        storageClassName: text("The class whose claims it can serve."),
        claimRef: struct(
          "The claim that it is kept for.",
          { namespace: text("The claim's namespace."), name: text("The claim's name.") },
          { unread: "apiVersion fieldPath kind resourceVersion uid" },
        ),
      },
      {
        unread: `${VOLUME_DRIVERS} accessModes capacity hostPath local mountOptions
          persistentVolumeReclaimPolicy volumeAttributesClassName volumeMode`,
      },
    ),
  },
  { required: ["metadata"], unread: "status" },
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
    provisioner: text("The driver that makes them."),
    volumeBindingMode: choice("WaitForFirstConsumer makes the volume where its first pod lands.", [
      "Immediate",
      "WaitForFirstConsumer",
    ]),
    allowedTopologies: list(
      "Where they can be made. One matching entry is enough.",
      struct("A place.", { matchLabelExpressions: list("All of these must hold.", topologyLabel) }),
    ),
  },
  { required: ["metadata"], unread: "allowVolumeExpansion mountOptions parameters reclaimPolicy" },
);
