// Follows pkg/controller/volume/persistentvolume/pv_controller.go and pkg/controller/volume/ephemeral/controller.go.
import { type FieldRef, fieldOf, within } from "../../model/field.ts";
import { type KubeObject, keyOf, ofKind } from "../../model/objects.ts";
import { bareName } from "../../model/phrase.ts";
import type { ClaimSpec, Volume } from "../../model/pod.ts";
import type { RejectionCause } from "../../model/rejection.ts";
import type { PersistentVolumeClaim } from "../../model/storage.ts";
import { cloudDiskOf } from "../../model/storage-drivers.ts";
import { BETA_STORAGE_CLASS, BIND_COMPLETED, SELECTED_NODE } from "../../model/well-known.ts";
import type { PodInfo } from "../../scheduler/node.ts";
import type { ClaimUse, PodTemplate } from "../../scheduler/pod.ts";
import type { BoundVolume, Claim } from "../../scheduler/snapshot/claims.ts";
import type { Snapshot } from "../../scheduler/snapshot/snapshot.ts";
import { StorageCatalog, sizeOf } from "./catalog.ts";

/** What was asked for, kept to say what the run assumed of it. */
export interface ClaimRequest {
  spec: ClaimSpec;
  /** `bound` where it is known to have a volume, listed or not. */
  state: "new" | "pending" | "bound";
}

function stateOf({ spec, status }: PersistentVolumeClaim): ClaimRequest["state"] {
  if (spec?.volumeName || status?.phase === "Bound") return "bound";
  return status?.phase === "Pending" ? "pending" : "new";
}

function refusalOf({ metadata, spec, status }: PersistentVolumeClaim): RejectionCause | undefined {
  const claim = metadata.name;
  if (status?.phase === "Lost") return { kind: "claim-lost", claim, volume: spec?.volumeName ?? "" };
  if (metadata.deletionTimestamp) return { kind: "claim-deleting", claim };
  const isRefused = status?.phase === "Pending" && spec?.volumeName && !metadata.annotations?.[BIND_COMPLETED];
  return isRefused ? { kind: "claim-unbound", claim } : undefined;
}

function isOwnVolume(volume: Volume): boolean {
  return volume.ephemeral !== undefined || cloudDiskOf(volume) !== undefined;
}

/** Makes and deletes claims, and tells the snapshot what each allows. */
export class Storage {
  readonly catalog: StorageCatalog;
  /** By the key that the snapshot knows the claim by. */
  readonly requests: Map<string, ClaimRequest>;
  private readonly snapshot: Snapshot;
  /** How often each `namespace/name` has been deleted. The run can be wound back, so its successor gets a new key. */
  private readonly deletions = new Map<string, number>();
  private readonly boundAtOnce: Map<BoundVolume, string>;

  constructor(objects: readonly KubeObject[], snapshot: Snapshot) {
    const { undo } = snapshot;
    this.snapshot = snapshot;
    this.catalog = undo.skip(new StorageCatalog(objects));
    this.requests = undo.skip(new Map());
    this.boundAtOnce = undo.skip(new Map());
    for (const object of ofKind(objects, "PersistentVolumeClaim")) {
      const { annotations } = object.metadata;
      const storageClassName = annotations?.[BETA_STORAGE_CLASS] ?? object.spec?.storageClassName;
      this.createClaim(keyOf(object), { ...object.spec, storageClassName }, fieldOf(object), stateOf(object));
      const claim = snapshot.claim(keyOf(object));
      claim.refusal = refusalOf(object) ?? claim.refusal;
      if (!claim.awaitsScheduler || !annotations?.[SELECTED_NODE]) continue;
      Object.assign(claim, {
        selectedNode: annotations[SELECTED_NODE],
        awaitsScheduler: false,
        candidatesOn: undefined,
      });
    }
  }

  /** `name` is `namespace/name`. A claim that exists is left as it is. */
  createClaim(name: string, spec: ClaimSpec | undefined, source: FieldRef, state: ClaimRequest["state"] = "new"): void {
    const key = this.keyOf(name);
    const claim = this.snapshot.claim(key);
    if (claim.source) return;
    const { catalog } = this;
    const request: ClaimRequest = { spec: spec ?? {}, state: claim.first ? "bound" : state };
    const { accessModes, volumeName } = request.spec;
    const storageClass = catalog.classes.get(this.classNameOf(request));
    this.snapshot.undo.set(this.requests, key, request);
    claim.source = source;
    claim.size = sizeOf(request.spec);
    claim.className = this.classNameOf(request);
    claim.readWriteOncePod = accessModes?.includes("ReadWriteOncePod");
    claim.attachment = catalog.attachmentOf(storageClass?.provisioner, key, accessModes);
    claim.provisioning = catalog.provisioningOf(storageClass, accessModes);
    if (volumeName) claim.volume = catalog.volumeNamed(volumeName, request.spec);
    else if (key === name) claim.volume = catalog.volumeKeptFor(key, request.spec);
    if (claim.volume) return;
    if (request.state !== "bound") this.findVolume(name, claim, request);
    // Its volume exists, so nothing need be made.
    else claim.provisioning = claim.provisioning ? { ...claim.provisioning, capacities: undefined } : { scope: "node" };
  }

  /** A listed volume that it had is not handed out again. */
  deleteClaim(name: string): void {
    this.deletions.set(name, (this.deletions.get(name) ?? 0) + 1);
  }

  /** Makes the claims of the pod's generic ephemeral volumes. A pod with claims of its own gets a template of its own. */
  withClaims({ key: pod, template, source }: PodInfo, isRunning: boolean): PodTemplate {
    const { volumes = [] } = template.spec;
    if (!volumes.some(isOwnVolume) && !template.claims.some(({ key }) => this.deletions.has(key))) return template;
    const own = volumes.flatMap((volume, index): ClaimUse[] => {
      const path = ["volumes", index];
      if (volume.ephemeral) {
        const name = `${pod}-${volume.name}`;
        const field = within(source, ...path, "ephemeral");
        this.createClaim(name, volume.ephemeral.volumeClaimTemplate?.spec, field, isRunning ? "bound" : "new");
        return [{ key: this.keyOf(name), name: bareName(name), path }];
      }
      const key = this.listDisk(volume, within(source, ...path));
      return key ? [{ key, name: volume.name, path }] : [];
    });
    return { ...template, claims: [...template.claims.map((use) => ({ ...use, key: this.keyOf(use.key) })), ...own] };
  }

  /** A generic ephemeral volume goes with its pod. */
  podRemoved({ key, template }: PodInfo): void {
    for (const { name, ephemeral } of template.spec.volumes ?? []) if (ephemeral) this.deleteClaim(`${key}-${name}`);
  }

  /** Empty for a claim of no class. */
  classNameOf({ spec }: ClaimRequest): string {
    return spec.storageClassName ?? this.catalog.defaultClass?.metadata.name ?? "";
  }

  private keyOf(name: string): string {
    const deletions = this.deletions.get(name);
    return deletions ? `${name}#${deletions}` : name;
  }

  /** A cloud disk that a pod names itself is attached and counted like a claim's, so it is given one. */
  private listDisk(volume: Volume, source: FieldRef): string | undefined {
    const disk = cloudDiskOf(volume);
    if (!disk) return undefined;
    const key = `${disk.driver} ${disk.handle}`;
    const attachment = { ...disk, exclusive: !volume.gcePersistentDisk?.readOnly };
    this.snapshot.claim(key).volume ??= { name: volume.name, labels: {}, attachment, source };
    return key;
  }

  private findVolume(name: string, claim: Claim, request: ClaimRequest): void {
    const { catalog, boundAtOnce } = this;
    const className = this.classNameOf(request);
    const storageClass = catalog.classes.get(className);
    const candidates = catalog.candidatesFor(className, request.spec);
    const isUnknown = catalog.classes.size === 0 && request.spec.storageClassName !== "";
    if (storageClass?.volumeBindingMode === "WaitForFirstConsumer" || (isUnknown && candidates)) {
      claim.candidatesOn = candidates?.on;
      claim.awaitsScheduler = !isUnknown;
      if (isUnknown && className) claim.provisioning = null;
      return;
    }
    claim.volume = candidates?.all.find((volume) => !boundAtOnce.has(volume));
    if (claim.volume) this.snapshot.undo.set(boundAtOnce, claim.volume, name);
    else if (request.state === "pending" || !(isUnknown || (storageClass && claim.provisioning)))
      claim.refusal = { kind: "claim-unbound", claim: bareName(name) };
  }
}
