// The storage objects of the text, indexed. Nothing here changes during a run, but for which volumes are taken.
import { ensure, groupBy } from "../../model/collections.ts";
import { fieldOf } from "../../model/field.ts";
import { type KubeObject, ofKind } from "../../model/objects.ts";
import type { ClaimSpec, NodeSelector } from "../../model/pod.ts";
import { amountOf } from "../../model/quantity.ts";
import { labelOf, matches, selectorOf } from "../../model/selector.ts";
import type { CSIDriver, CSIStorageCapacity, PersistentVolume, StorageClass } from "../../model/storage.ts";
import { cloudDiskOf, driverOf, NO_PROVISIONER, scopeOf, usuallyAttaches } from "../../model/storage-drivers.ts";
import type { NodeState } from "../../model/timeline.ts";
import { BETA_DEFAULT_STORAGE_CLASS, DEFAULT_STORAGE_CLASS, HOSTNAME } from "../../model/well-known.ts";
import type { NodeInfo } from "../../scheduler/node.ts";
import {
  type Attachment,
  type BoundVolume,
  type Provisioning,
  reaches,
  type StorageCapacity,
} from "../../scheduler/snapshot/claims.ts";

const UNATTACHED = ["local", "hostPath", "nfs", "azureFile", "cephfs", "glusterfs"] as const;

const ZONAL: Provisioning = { scope: "zone" };

function isForOneNode(accessModes: readonly string[] = []): boolean {
  return accessModes.length > 0 && !accessModes.some((mode) => mode.endsWith("Many"));
}

export function sizeOf({ resources }: ClaimSpec): number | undefined {
  const written = resources?.requests?.storage;
  return written === undefined ? undefined : amountOf("storage", written);
}

function capacityOf({ spec }: PersistentVolume): number {
  return amountOf("storage", spec?.capacity?.storage ?? Number.MAX_SAFE_INTEGER);
}

/** As `FindMatchingVolume`. What an abridged volume leaves out is taken to suit. */
function suits(volume: PersistentVolume, claim: ClaimSpec, { reserved = false } = {}): boolean {
  const { accessModes, volumeMode = "Filesystem", volumeAttributesClassName = "" } = volume.spec ?? {};
  return (
    capacityOf(volume) >= (sizeOf(claim) ?? 0) &&
    volumeMode === (claim.volumeMode ?? "Filesystem") &&
    volumeAttributesClassName === (claim.volumeAttributesClassName ?? "") &&
    (!accessModes || (claim.accessModes ?? []).every((mode) => accessModes.includes(mode))) &&
    (reserved || !claim.selector || matches(selectorOf(claim.selector), volume.metadata.labels ?? {}))
  );
}

/** The hostnames to which the affinity keeps a volume, if every term names some. */
function hostsOf(affinity: NodeSelector | undefined): string[] | undefined {
  const named = affinity?.nodeSelectorTerms.map(({ matchExpressions = [] }) =>
    matchExpressions.find(({ key, operator }) => key === HOSTNAME && operator === "In"),
  );
  return named?.every(Boolean) ? named.flatMap((requirement) => requirement?.values ?? []) : undefined;
}

/** The free volumes that suit one kind of claim. */
export interface Candidates {
  /** Smallest first. */
  all: readonly BoundVolume[];
  on(node: NodeState): readonly BoundVolume[];
}

/** Local volumes come by the thousand, so each node looks only at its own. */
function candidatesAmong(all: readonly BoundVolume[]): Candidates {
  const ranks = new Map(all.map((volume, rank) => [volume, rank]));
  const byHost = new Map<string | null, BoundVolume[]>();
  for (const volume of all)
    for (const host of hostsOf(volume.nodeAffinity) ?? [null]) ensure(byHost, host, () => []).push(volume);
  const known = new WeakMap<NodeState, BoundVolume[]>();
  const near = ({ labels }: NodeState): BoundVolume[] =>
    [labelOf(labels, HOSTNAME) ?? "", null].flatMap((host) => byHost.get(host) ?? []);
  return {
    all,
    on: (node) =>
      ensure(known, node, () =>
        near(node)
          .filter(({ nodeAffinity }) => reaches(node, nodeAffinity))
          .sort((a, b) => ranks.get(a)! - ranks.get(b)!),
      ),
  };
}

function storageCapacityOf(object: CSIStorageCapacity): StorageCapacity[] {
  const { nodeTopology, capacity, maximumVolumeSize = capacity } = object;
  if (maximumVolumeSize === undefined) return [];
  const total = capacity === undefined ? Number.POSITIVE_INFINITY : amountOf("storage", capacity);
  const largest = amountOf("storage", maximumVolumeSize);
  return [{ topology: selectorOf(nodeTopology), largest, total, source: fieldOf(object) }];
}

function isDefault({ metadata: { annotations } }: StorageClass): boolean {
  return annotations?.[DEFAULT_STORAGE_CLASS] === "true" || annotations?.[BETA_DEFAULT_STORAGE_CLASS] === "true";
}

function byName<Named extends { metadata: { name: string } }>(objects: readonly Named[]): Map<string, Named> {
  return new Map(objects.map((object) => [object.metadata.name, object]));
}

export class StorageCatalog {
  readonly classes: ReadonlyMap<string, StorageClass>;
  /** Of several, the newest. */
  readonly defaultClass: StorageClass | undefined;
  readonly drivers: ReadonlyMap<string, CSIDriver>;
  readonly capacities: ReadonlyMap<string, CSIStorageCapacity[]>;
  private readonly volumes: ReadonlyMap<string, PersistentVolume>;
  /** By the claim that they are kept for, and by class those that are kept for none. */
  private readonly reserved: ReadonlyMap<string, PersistentVolume[]>;
  private readonly free: ReadonlyMap<string, PersistentVolume[]>;
  /** By the id of the Node. */
  private readonly limits = new Map<string, NodeInfo["volumeLimits"]>();
  private readonly known = {
    candidates: new Map<string, Candidates>(),
    freeVolumes: new Map<PersistentVolume, BoundVolume>(),
    provisionings: new Map<StorageClass, Provisioning>(),
  };

  constructor(objects: readonly KubeObject[]) {
    const classes = ofKind(objects, "StorageClass");
    const madeAt = ({ metadata }: StorageClass): string => metadata.creationTimestamp ?? "now";
    this.classes = byName(classes);
    this.defaultClass = classes
      .filter(isDefault)
      .findLast((one, _, all) => all.every((other) => madeAt(one) >= madeAt(other)));
    this.drivers = byName(ofKind(objects, "CSIDriver"));
    this.capacities = groupBy(ofKind(objects, "CSIStorageCapacity"), ({ storageClassName }) => storageClassName);

    const volumes = ofKind(objects, "PersistentVolume");
    this.volumes = byName(volumes);
    const named = new Set(ofKind(objects, "PersistentVolumeClaim").map(({ spec }) => spec?.volumeName));
    // A claimRef with a uid names one claim only, and not a later one of the same name.
    const usable = volumes.filter(
      ({ metadata, spec, status: { phase = "Available" } = {} }) =>
        !metadata.deletionTimestamp &&
        !named.has(metadata.name) &&
        (phase === "Bound" ? spec?.claimRef : phase !== "Released" && phase !== "Failed" && !spec?.claimRef?.uid),
    );
    const claimOf = ({ spec: { claimRef } = {} }: PersistentVolume): string =>
      claimRef ? `${claimRef.namespace ?? "default"}/${claimRef.name}` : "";
    this.reserved = groupBy(usable, claimOf);
    this.free = groupBy(this.reserved.get("") ?? [], ({ spec }) => spec?.storageClassName ?? "");

    for (const object of ofKind(objects, "CSINode")) {
      const limits = (object.spec?.drivers ?? []).map(({ name, allocatable }, index) => {
        const { count = Number.POSITIVE_INFINITY } = allocatable ?? {};
        return [name, { count, source: fieldOf(object, "spec", "drivers", index, "allocatable", "count") }] as const;
      });
      this.limits.set(`Node/${object.metadata.name}`, new Map(limits));
    }
  }

  /** A node that is added as a copy of a listed one has that one's limits. */
  limitsOf({ name, source }: NodeState): NodeInfo["volumeLimits"] {
    return this.limits.get(`Node/${name}`) ?? this.limits.get(source.object);
  }

  volumeNamed(name: string, claim: ClaimSpec): BoundVolume | undefined {
    const object = this.volumes.get(name);
    return object && this.volumeOf(object, claim);
  }

  /** The volume whose claimRef names the claim, which the volume controller binds at once. */
  volumeKeptFor(key: string, claim: ClaimSpec): BoundVolume | undefined {
    const object = this.reserved.get(key)?.find((volume) => suits(volume, claim, { reserved: true }));
    return object && this.volumeOf(object, claim);
  }

  candidatesFor(className: string, claim: ClaimSpec): Candidates | undefined {
    const free = this.free.get(className);
    if (!free) return undefined;
    const candidates = ensure(this.known.candidates, JSON.stringify([className, claim]), () =>
      candidatesAmong(
        free
          .filter((volume) => suits(volume, claim))
          .sort((a, b) => capacityOf(a) - capacityOf(b))
          .map((volume) => ensure(this.known.freeVolumes, volume, () => this.volumeOf(volume, claim))),
      ),
    );
    return candidates.all.length > 0 ? candidates : undefined;
  }

  /** Null for a class that makes no volumes. One that is not listed is taken to make zonal disks. */
  provisioningOf(storageClass: StorageClass | undefined, accessModes: readonly string[] = []): Provisioning | null {
    if (storageClass?.provisioner === NO_PROVISIONER) return null;
    const usual = storageClass ? this.usualProvisioning(storageClass) : ZONAL;
    return usual.scope === "zone" && accessModes.includes("ReadWriteMany") ? { ...usual, scope: "cluster" } : usual;
  }

  private usualProvisioning(storageClass: StorageClass): Provisioning {
    return ensure(this.known.provisionings, storageClass, () => {
      const nodeSelectorTerms = (storageClass.allowedTopologies ?? []).map(({ matchLabelExpressions = [] }) => ({
        matchExpressions: matchLabelExpressions.map(({ key, values }) => ({ key, operator: "In" as const, values })),
      }));
      const source = fieldOf(storageClass, "allowedTopologies");
      const isTracked = this.tracksCapacity(storageClass) && !this.lacksCapacities(storageClass);
      return {
        scope: scopeOf(storageClass),
        allowedTopologies: nodeSelectorTerms.length > 0 ? { selector: { nodeSelectorTerms }, source } : undefined,
        capacities: isTracked
          ? (this.capacities.get(storageClass.metadata.name) ?? []).flatMap(storageCapacityOf)
          : undefined,
      };
    });
  }

  /** Its driver came from a cluster and reports capacity, but the dump left those reports out. */
  lacksCapacities(storageClass: StorageClass): boolean {
    const isDumped = this.drivers.get(storageClass.provisioner ?? "")?.metadata.creationTimestamp !== undefined;
    return isDumped && this.capacities.size === 0 && this.tracksCapacity(storageClass);
  }

  attachmentOf(provisioner: string | undefined, handle: string, accessModes?: readonly string[]): Attachment {
    const driver = provisioner === undefined ? undefined : driverOf(provisioner);
    const listed = this.drivers.get(driver ?? "");
    const attaches = listed ? listed.spec?.attachRequired !== false : usuallyAttaches(driver ?? "");
    const mustBeInstalled = listed?.spec?.preventPodSchedulingIfMissing;
    return { driver, handle, exclusive: attaches && isForOneNode(accessModes), mustBeInstalled };
  }

  private tracksCapacity({ provisioner = "", volumeBindingMode }: StorageClass): boolean {
    return (
      volumeBindingMode === "WaitForFirstConsumer" && this.drivers.get(provisioner)?.spec?.storageCapacity === true
    );
  }

  private volumeOf(object: PersistentVolume, claim: ClaimSpec): BoundVolume {
    const { metadata, spec = {} } = object;
    const { name, labels = {} } = metadata;
    const disk = cloudDiskOf(spec);
    // A volume that is listed without its source is taken to be what its class makes.
    const ofClass = this.classes.get(spec.storageClassName ?? claim.storageClassName ?? "")?.provisioner;
    const provisioner = spec.csi?.driver ?? disk?.driver ?? (spec.iscsi || spec.rbd ? undefined : ofClass);
    const handle = spec.csi?.volumeHandle ?? disk?.handle ?? name;
    const attachment = UNATTACHED.some((source) => spec[source])
      ? { handle, exclusive: false }
      : this.attachmentOf(provisioner, handle, spec.accessModes ?? claim.accessModes);
    const size = spec.capacity?.storage === undefined ? undefined : capacityOf(object);
    return { name, labels, nodeAffinity: spec.nodeAffinity?.required, attachment, size, source: fieldOf(object) };
  }
}
