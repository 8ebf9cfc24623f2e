// Follows pkg/controller/statefulset/stateful_set_control.go.
import { countOf } from "../../model/collections.ts";
import { within } from "../../model/field.ts";
import type { Pod as PodObject } from "../../model/objects.ts";
import { bareName } from "../../model/phrase.ts";
import type { Volume } from "../../model/pod.ts";
import { selectorOf } from "../../model/selector.ts";
import type { Stuck } from "../../model/timeline.ts";
import { CONTROLLER_REVISION_HASH } from "../../model/well-known.ts";
import type { StatefulSet } from "../../model/workloads.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import { resolvePercent } from "../state/budgets.ts";
import { type ClusterPod, isActive, isAvailable, type Work } from "../state/pods-and-nodes.ts";
import type { ClaimRequest } from "../storage/storage.ts";
import type { Definition, Revision } from "./controller.ts";
import { RevisedController } from "./revised.ts";
import { withLabels } from "./revision.ts";
import { describeUnavailable } from "./stuck.ts";

export const POD_NAME = "statefulset.kubernetes.io/pod-name";
export const POD_INDEX = "apps.kubernetes.io/pod-index";

function ordinalOf(podName: string): number {
  return Number(/-(\d+)$/.exec(podName)?.[1] ?? -1);
}

export class StatefulSetController extends RevisedController<StatefulSet> {
  private ordinals: number[];
  /** What pods below the partition are made from. */
  private settled: Revision;

  constructor(plane: ControlPlane, definition: Definition<StatefulSet>, found: readonly PodObject[]) {
    super(plane, definition, found, (pod) => pod);
    for (const pod of found) this.adopt(pod, this.revisionOfListed(pod), this.asOwner());
    this.settled = this.latest;
    for (const { metadata, spec } of found) if (spec.nodeName) this.claimsFor(metadata.name, "bound");
    // An inferred set may be listed in part, so it is held to the ordinals that are there.
    const listed = found.map(({ metadata }) => ordinalOf(metadata.name)).filter((ordinal) => ordinal >= 0);
    this.ordinals = definition.source
      ? this.range(definition.object.spec.replicas ?? (found.length || 1))
      : listed.sort((a, b) => a - b);
  }

  desired(): number {
    return this.ordinals.length;
  }

  override scale(replicas: number): void {
    this.ordinals = this.range(replicas);
  }

  override apply(definition: Definition<StatefulSet>): void {
    super.apply(definition);
    this.scale(definition.object.spec.replicas ?? this.desired());
  }

  override stuck(): Stuck | undefined {
    const [blocker] = this.ordinals.flatMap((ordinal) => this.podAt(ordinal) ?? []).filter((pod) => !isAvailable(pod));
    if (!blocker) return undefined;
    const { source } = this.definition;
    const about = { subject: this.key, pods: [blocker.key], field: source };
    const clause = describeUnavailable(blocker);
    const isRolling = this.rolling && !this.updatesOnDelete();
    if (blocker.terminating)
      return {
        ...about,
        kind: isRolling ? "rollout" : "replacement",
        reason: `${clause}, and a StatefulSet cannot reuse the name until it is gone`,
      };
    if (
      isRolling &&
      this.isOutdated(blocker) &&
      blocker.node?.state.ready !== false &&
      this.definition.object.spec.podManagementPolicy !== "Parallel"
    ) {
      const reason = `${clause}, and the StatefulSet keeps that pod on its old template until it is deleted`;
      return { ...about, kind: "rollout", reason, setting: "podManagementPolicy" };
    }
    const pace = this.maxUnavailable() === 1 ? "one pod" : `${this.maxUnavailable()} pods`;
    if (isRolling)
      return { ...about, kind: "rollout", reason: `${clause}, and a StatefulSet replaces ${pace} at a time` };
    if (this.ordinals.every((ordinal) => this.podAt(ordinal))) return undefined;
    const field = source && within(source, "spec", "podManagementPolicy");
    return {
      ...about,
      field,
      kind: "replacement",
      setting: "podManagementPolicy",
      reason: `${clause}, and the pods after it wait until it is Ready`,
    };
  }

  *sync(): Work {
    const { cluster } = this.plane;
    const ordered = this.definition.object.spec.podManagementPolicy !== "Parallel";
    this.refusal = undefined;
    for (const ordinal of this.ordinals) {
      if (!this.podAt(ordinal)) yield this.create(ordinal);
      if (ordered && !this.isAvailableAt(ordinal)) return;
    }
    const wanted = new Set(this.ordinals);
    const surplus = [...this.pods].filter(({ key }) => ordinalOf(key) >= 0 && !wanted.has(ordinalOf(key)));
    for (const pod of surplus.sort((a, b) => ordinalOf(b.key) - ordinalOf(a.key))) {
      if (ordered && !isAvailable(pod) && surplus.findLast((other) => !isAvailable(other)) !== pod) return;
      yield cluster.deletePod(pod, "scaled-down");
      if (pod.gone) this.deleteClaims(pod);
      if (ordered && !pod.gone) return;
    }
    if (this.rolling && !this.updatesOnDelete()) yield* this.roll();
  }

  /** Replaces pods from the highest down, for as long as each comes up. */
  private *roll(): Work {
    if (this.maxUnavailable() > 1 && !(yield* this.rollInBatches())) return;
    for (const ordinal of this.ordinals.toReversed()) {
      const pod = this.podAt(ordinal);
      if (!pod && this.refusal) return;
      if (ordinal < this.partition() || pod?.owner !== this) continue;
      if (this.isOutdated(pod) && isActive(pod)) this.plane.cluster.deletePod(pod, "replaced");
      if (pod.gone) yield this.create(ordinal);
      if (!this.isAvailableAt(ordinal)) return;
    }
    this.rolling = false;
    if (this.activePods().every((pod) => !this.isOutdated(pod))) this.settled = this.latest;
  }

  /** Deletes as many as may be missing at once, and makes them again from the lowest up. True once none is left. */
  private *rollInBatches(): Work<boolean> {
    const ordered = this.definition.object.spec.podManagementPolicy !== "Parallel";
    const outdated = this.ordinals.toReversed().filter((ordinal) => {
      const pod = this.podAt(ordinal);
      return ordinal >= this.partition() && pod?.owner === this && this.isOutdated(pod) && isActive(pod);
    });
    let missing = countOf(this.ordinals, (ordinal) => !this.isAvailableAt(ordinal));
    while (outdated.length > 0) {
      const batch = outdated.splice(0, Math.max(0, this.maxUnavailable() - missing));
      if (batch.length === 0) return false;
      missing -= countOf(batch, (ordinal) => !this.isAvailableAt(ordinal));
      for (const ordinal of batch) this.plane.cluster.deletePod(this.podAt(ordinal)!, "replaced");
      for (const ordinal of batch.reverse()) {
        if (!this.podAt(ordinal)) yield this.create(ordinal);
        if (this.isAvailableAt(ordinal)) continue;
        if (ordered) return false;
        missing++;
      }
    }
    return true;
  }

  private maxUnavailable(): number {
    const written = this.definition.object.spec.updateStrategy?.rollingUpdate?.maxUnavailable;
    if (written === undefined || !this.plane.release.traits.MaxUnavailableStatefulSet) return 1;
    return Math.max(1, resolvePercent(written, this.desired(), Math.floor));
  }

  private range(replicas: number): number[] {
    const start = this.definition.object.spec.ordinals?.start ?? 0;
    return Array.from({ length: replicas }, (_, i) => start + i);
  }

  private partition(): number {
    return (this.ordinals[0] ?? 0) + (this.definition.object.spec.updateStrategy?.rollingUpdate?.partition ?? 0);
  }

  /** Whoever has the name: a listed pod without ownerReferences is no replica, but still holds it. */
  private podAt(ordinal: number): ClusterPod | undefined {
    const pod = this.plane.cluster.podsByKey.get(`${this.key}-${ordinal}`);
    return pod?.gone ? undefined : pod;
  }

  private isAvailableAt(ordinal: number): boolean {
    const pod = this.podAt(ordinal);
    return pod !== undefined && isAvailable(pod);
  }

  private asOwner(): PodTemplate["owner"] {
    return { kind: "StatefulSet", selector: selectorOf(this.definition.object.spec.selector) };
  }

  /** Makes the pod's claims, unless they exist, and gives the volumes that mount them. */
  private claimsFor(podName: string, state?: ClaimRequest["state"]): Volume[] {
    const { object, source } = this.definition;
    return (object.spec.volumeClaimTemplates ?? []).map(({ metadata, spec }, i) => {
      const claimName = `${metadata.name}-${podName}`;
      const field = source && within(source, "spec", "volumeClaimTemplates", i);
      if (field) this.plane.cluster.storage.createClaim(`${this.record.namespace}/${claimName}`, spec, field, state);
      return { name: metadata.name, persistentVolumeClaim: { claimName } };
    });
  }

  private deleteClaims({ key }: ClusterPod): void {
    const { persistentVolumeClaimRetentionPolicy: policy, volumeClaimTemplates = [] } = this.definition.object.spec;
    for (const { metadata } of policy?.whenScaled === "Delete" ? volumeClaimTemplates : [])
      this.plane.cluster.storage.deleteClaim(`${this.record.namespace}/${metadata.name}-${bareName(key)}`);
  }

  private create(ordinal: number): void {
    const revision = ordinal < this.partition() ? this.settled : this.latest;
    const { object } = this.definition;
    const name = `${this.record.name}-${ordinal}`;
    for (const { metadata, spec } of object.spec.volumeClaimTemplates ?? []) {
      const refusal = this.plane.cluster.validation.admitClaim(`${metadata.name}-${name}`, spec, this);
      this.refusal ??= refusal;
      if (refusal) return;
    }
    const claims = this.claimsFor(name);
    const labels = { [CONTROLLER_REVISION_HASH]: revision.hash, [POD_NAME]: name, [POD_INDEX]: String(ordinal) };
    const { metadata, spec } = withLabels(revision.template, labels);
    const volumes = [
      ...(spec.volumes ?? []).filter((volume) => !claims.some((claim) => claim.name === volume.name)),
      ...claims,
    ];
    this.spawn(
      this.compile({ metadata, spec: { ...spec, volumes } }, revision.podSpec, this.asOwner()),
      revision,
      `${this.key}-${ordinal}`,
    );
  }
}
