import type { AdmissionRefusal } from "../../model/admission.ts";
import { ensure } from "../../model/collections.ts";
import { type FieldRef, fieldOf, within } from "../../model/field.ts";
import { LIKE } from "../../model/kinds.ts";
import { keyOf, namespaceOf, type Pod as PodObject } from "../../model/objects.ts";
import type { PodTemplateSpec } from "../../model/pod.ts";
import { provenanceOf } from "../../model/provenance.ts";
import type { Stuck, WorkloadRecord } from "../../model/timeline.ts";
import type { Workload } from "../../model/workloads.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import { keyOfSelector } from "../../scheduler/query.ts";
import { resized } from "../../scheduler/resize.ts";
import { refusalClause, settingOf } from "../admission/refusal-words.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import { secondsOf } from "../state/clock.ts";
import {
  type ClusterPod,
  isActive,
  isListedReady,
  type Owner,
  type PodCounts,
  type Work,
} from "../state/pods-and-nodes.ts";

/** A workload as listed, as applied by a step, or as inferred from its pods. */
export interface Definition<Object extends Workload = Workload> {
  object: Object;
  /** Absent for an inferred workload. */
  source?: FieldRef;
  /** The pod spec of its template. */
  podSpec: FieldRef;
}

export function definitionOf<Object extends Workload>(object: Object, source = fieldOf(object)): Definition<Object> {
  return { object, source, podSpec: within(source, "spec", "template", "spec") };
}

/** One version of a workload's pod template. */
export interface Revision {
  number: number;
  template: PodTemplateSpec;
  podSpec: FieldRef;
  /** The value of its revision label. */
  hash: string;
  /** False when the template was read back from the cluster, with its defaults and injections. */
  written: boolean;
  compiled?: PodTemplate;
}

const ownerKeys = new WeakMap<object, string>();

/** Replicas share the selector, and so one string. */
export function keyOfOwner(owner: PodTemplate["owner"]): string {
  if (!owner?.selector) return owner?.kind ?? "";
  return ensure(ownerKeys, owner.selector, () => `${owner.kind} ${keyOfSelector(owner.selector)}`);
}

/** What controllers of every kind share: owning pods, naming them and taking over the listed ones. */
export abstract class Controller implements Owner {
  readonly index: number;
  readonly record: WorkloadRecord;
  /** `namespace/name`. */
  readonly key: string;
  readonly pods: Set<ClusterPod>;
  readonly counts: PodCounts = { available: 0, pending: 0 };
  savedIn: number;
  protected readonly plane: ControlPlane;
  /** A rollout has begun and not yet finished. */
  protected rolling = false;
  /** Why a pod could not be made, when it last tried. */
  protected refusal: AdmissionRefusal | undefined;
  private namesUsed = 0;

  constructor(plane: ControlPlane, record: WorkloadRecord) {
    this.plane = plane;
    const autoscaled = plane.replicaRanges.get(`${record.kind}/${record.namespace}/${record.name}`);
    this.record = plane.cluster.undo.skip(autoscaled ? { ...record, autoscaled } : record);
    this.pods = plane.cluster.undo.skip(new Set());
    this.savedIn = plane.cluster.undo.branch;
    this.key = `${record.namespace}/${record.name}`;
    this.index = plane.cluster.addOwner(this, this.key);
  }

  abstract desired(): number;
  abstract sync(): Work;
  /** Absent where the kind has no such operation. */
  scale?(replicas: number): void;
  restart?(): void;
  apply?(definition: Definition): void;
  stuck?(): Stuck | undefined;

  /** What sticks for want of a pod that admission refuses. It comes before any other cause. */
  refused(): Stuck | undefined {
    const { refusal, key: subject } = this;
    if (!refusal) return undefined;
    const cause = { reason: refusalClause(refusal), setting: settingOf(refusal), field: refusal.field };
    return { kind: this.rolling ? "rollout" : "admission", subject, pods: [], refusal, ...cause };
  }

  protected activePods(): ClusterPod[] {
    return [...this.pods].filter(isActive);
  }

  protected compile({ metadata, spec }: PodTemplateSpec, source: FieldRef, owner?: PodTemplate["owner"]): PodTemplate {
    return this.plane.admission.admit({ namespace: this.record.namespace, metadata, spec, source, owner });
  }

  /** Makes a pod and gives it its first attempt, unless admission refuses it. */
  protected spawn(template: PodTemplate, revision: Revision, key?: string): ClusterPod | undefined {
    const { cluster, queue, version } = this.plane;
    const { validation } = cluster;
    const [source, written] = [revision.podSpec, revision.template.spec];
    const refusal = validation.refusalOf({ template, written, source, owner: this }, version);
    this.refusal ??= refusal;
    if (refusal) return undefined;
    key ??= this.nextKey();
    const pod = cluster.createPod({ key, template, source, owner: this, revision: revision.number });
    validation.charge(pod, written);
    queue.submit(pod);
    return pod;
  }

  /** Takes a listed pod as found. One without a node waits for its turn in the text. */
  protected adopt(object: PodObject, revision: number, owner?: PodTemplate["owner"]): ClusterPod {
    const { cluster, admission } = this.plane;
    const { metadata, spec, status } = object;
    const source = fieldOf(object, "spec");
    const stored = metadata.creationTimestamp !== undefined;
    const template = admission.once(object, keyOfOwner(owner), () => {
      const admitted = admission.admit({ namespace: namespaceOf(object), metadata, spec, source, owner }, stored);
      return resized(admitted, status, this.plane.release.traits);
    });
    const pod = cluster.createPod({ key: keyOf(object), template, source, owner: this, revision, listed: object });
    pod.createdAt = secondsOf(metadata.creationTimestamp) ?? pod.createdAt;
    pod.nominatedNodeName = status?.nominatedNodeName;
    if (!metadata.deletionTimestamp && (stored || spec.nodeName || this.record.kind !== "Pod"))
      this.plane.cluster.validation.charge(pod, spec);
    if (!spec.nodeName) return pod;

    const readiness = status?.conditions?.find(({ type }) => type === "Ready");
    pod.terminating = metadata.deletionTimestamp !== undefined;
    pod.ready = isListedReady(object);
    pod.startTime = secondsOf(status?.startTime) ?? pod.startTime;
    pod.readyAt = secondsOf(readiness?.lastTransitionTime) ?? pod.startTime;
    const node = cluster.nodeNamed(spec.nodeName);
    if (node) cluster.listPod(pod, node);
    return pod;
  }

  private nextKey(): string {
    const { cluster, statefulSets } = this.plane;
    // A StatefulSet of the same name must have the plain names.
    const prefix = statefulSets.has(this.key) ? `${this.key}-${this.record.kind.toLowerCase()}` : this.key;
    for (;;) {
      const key = `${prefix}-${this.namesUsed++}`;
      if (!cluster.podsByKey.has(key)) return key;
    }
  }
}

export function recordOf({ object, source }: Definition): WorkloadRecord {
  const { kind = object.kind, row = LIKE[object.kind] } = provenanceOf(object).standsFor ?? {};
  return {
    kind,
    like: row.like,
    hasScale: row.hasScale,
    namespace: namespaceOf(object),
    name: object.metadata.name,
    source,
  };
}
