import { groupBy } from "../../model/collections.ts";
import { type FieldRef, fieldOf } from "../../model/field.ts";
import { type KubeObject, keyOf, ofKind } from "../../model/objects.ts";
import type { RejectionCause } from "../../model/rejection.ts";
import type { ClaimSpec, PersistentVolume, PersistentVolumeClaim, StorageClass } from "../../model/storage.ts";
import { BIND_COMPLETED, DEFAULT_STORAGE_CLASS } from "../../model/well-known.ts";
import type { BoundVolume, Claim } from "../../scheduler/snapshot/claims.ts";
import type { Snapshot } from "../../scheduler/snapshot/snapshot.ts";

function allowedTopologiesOf(storageClass: StorageClass | undefined): Claim["allowedTopologies"] {
  if (!storageClass?.allowedTopologies?.length) return undefined;
  const nodeSelectorTerms = storageClass.allowedTopologies.map(({ matchLabelExpressions = [] }) => ({
    matchExpressions: matchLabelExpressions.map(({ key, values }) => ({ key, operator: "In" as const, values })),
  }));
  return { selector: { nodeSelectorTerms }, source: fieldOf(storageClass, "allowedTopologies") };
}

function volumeOf(object: PersistentVolume): BoundVolume {
  const {
    metadata: { name, labels = {} },
    spec,
  } = object;
  return { name, labels, nodeAffinity: spec?.nodeAffinity?.required, source: fieldOf(object) };
}

/** Tells the snapshot what each claim allows. */
export class Storage {
  private readonly snapshot: Snapshot;
  private readonly volumes: Map<string, BoundVolume>;
  private readonly byClass: Map<string | undefined, PersistentVolume[]>;
  private readonly classes: StorageClass[];

  constructor(objects: readonly KubeObject[], snapshot: Snapshot) {
    this.snapshot = snapshot;
    const volumes = ofKind(objects, "PersistentVolume");
    this.volumes = new Map(volumes.map((object) => [object.metadata.name, volumeOf(object)]));
    this.byClass = groupBy(volumes, ({ spec }) => spec?.storageClassName);
    this.classes = ofKind(objects, "StorageClass");
    for (const object of ofKind(objects, "PersistentVolumeClaim")) {
      this.createClaim(keyOf(object), object.spec, fieldOf(object), object.status?.phase === "Pending");
      snapshot.claim(keyOf(object)).refusal = this.refusalOf(object);
    }
  }

  /** Leaves a claim that exists as it is. */
  createClaim(key: string, spec: ClaimSpec | undefined, source: FieldRef, pending = false): void {
    const claim = this.snapshot.claim(key);
    if (claim.source) return;
    const storageClass = this.classOf(spec);
    claim.source = source;
    claim.readWriteOncePod = spec?.accessModes?.includes("ReadWriteOncePod");
    claim.allowedTopologies = allowedTopologiesOf(storageClass);
    claim.volume = this.volumes.get(spec?.volumeName ?? "");
    if (spec?.volumeName || storageClass?.provisioner !== "kubernetes.io/no-provisioner") return;
    const listed = this.byClass.get(storageClass.metadata.name);
    // For a new claim, volumes that are not listed are taken to exist.
    if (!listed && !pending) return;
    claim.candidates = (listed ?? [])
      .filter(({ spec: { claimRef } = {} }) => !claimRef || `${claimRef.namespace}/${claimRef.name}` === key)
      .flatMap(({ metadata }) => this.volumes.get(metadata.name) ?? []);
  }

  private classOf({ storageClassName }: ClaimSpec = {}): StorageClass | undefined {
    return this.classes.find(({ metadata: { name, annotations } }) =>
      storageClassName === undefined ? annotations?.[DEFAULT_STORAGE_CLASS] === "true" : name === storageClassName,
    );
  }

  private refusalOf({ metadata, spec, status }: PersistentVolumeClaim): RejectionCause | undefined {
    const claim = metadata.name;
    if (status?.phase === "Lost") return { kind: "claim-lost", claim, volume: spec?.volumeName ?? "" };
    if (metadata.deletionTimestamp) return { kind: "claim-deleting", claim };
    const waitsForPod = !spec?.volumeName && this.classOf(spec)?.volumeBindingMode === "WaitForFirstConsumer";
    const isBound = spec?.volumeName && metadata.annotations?.[BIND_COMPLETED] !== undefined;
    return status?.phase === "Pending" && !isBound && !waitsForPod ? { kind: "claim-unbound", claim } : undefined;
  }
}
