// Pods that an operator runs itself, as Strimzi and CloudNativePG do, and those of any owner that is not known.
// Each comes back as it was, with its own claims, and under its own name if that ends in an ordinal.
import { within } from "../../model/field.ts";
import { keyOf, type Pod as PodObject } from "../../model/objects.ts";
import type { Labels, PodTemplateSpec } from "../../model/pod.ts";
import { POD_NAME_MARK, type PodSet, provenanceOf } from "../../model/provenance.ts";
import type { Stuck } from "../../model/timeline.ts";
import type { StatefulSet } from "../../model/workloads.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import { type ClusterPod, isActive, isAvailable, type Work } from "../state/pods-and-nodes.ts";
import { Controller, type Definition, type Revision, recordOf } from "./controller.ts";
import { nextPrimary } from "./primary.ts";
import { describes, isCurrent, revisionOf, withLabels } from "./revision.ts";
import { describeUnavailable } from "./stuck.ts";

/** Five digits could be the end of a generated name. */
export const ORDINAL = /-(0|[1-9]\d{0,3})$/;

interface Member {
  /** `namespace/name`, if it keeps its name. */
  key: string | undefined;
  ordinal: number;
  /** What it is made again from, until the template changes. */
  listed: PodObject | undefined;
  pod: ClusterPod | undefined;
}

export class PodSetController extends Controller {
  private definition: Definition<StatefulSet>;
  private readonly set: PodSet;
  private readonly roleLabels: readonly string[] | undefined;
  private latest: Revision;
  private replicas: number;
  /** By ordinal. */
  private members: Member[];
  private primary: Member | undefined;

  constructor(plane: ControlPlane, definition: Definition<StatefulSet>, set: PodSet, found: readonly PodObject[]) {
    super(plane, recordOf(definition));
    this.roleLabels = provenanceOf(definition.object).standsFor?.row.roleLabels;
    this.definition = definition;
    this.set = plane.cluster.undo.skip(set);
    this.rolling = found.some((pod) => !describes(definition, pod, plane.admission));
    this.latest = revisionOf(definition, this.rolling ? 2 : 1);
    this.members = found
      .flatMap((object): Member[] => {
        const pod = this.adopt(object, 1);
        const ordinal = Number(ORDINAL.exec(object.metadata.name)?.[1] ?? -1);
        if (ordinal < 0 && pod.terminating) return [];
        return [
          { key: ordinal < 0 ? undefined : keyOf(object), ordinal, pod, listed: this.rolling ? undefined : object },
        ];
      })
      .sort((a, b) => a.ordinal - b.ordinal);
    this.replicas = (definition.source && definition.object.spec.replicas) ?? this.members.length;
    this.primary = this.members.find(({ pod }) =>
      this.roleLabels?.some((key) => pod?.template.labels[key] === "primary"),
    );
    if (this.roleLabels) plane.cluster.nodeWatchers.push(this);
  }

  desired(): number {
    return this.replicas;
  }

  override scale(replicas: number): void {
    this.replicas = replicas;
  }

  override restart(): void {
    this.latest = { ...this.latest, number: this.latest.number + 1 };
    this.rolling = true;
  }

  override apply(definition: Definition<StatefulSet>): void {
    this.definition = definition;
    this.replicas = definition.object.spec.replicas ?? this.replicas;
    if (isCurrent(definition, this.latest, this.plane.admission)) return;
    this.latest = revisionOf(definition, this.latest.number + 1);
    this.rolling = true;
    for (const member of this.members) member.listed = undefined;
  }

  override stuck(): Stuck | undefined {
    const waiting = this.members.flatMap(({ pod }) => (pod && !isAvailable(pod) ? pod : []));
    const blocker = waiting.find(({ terminating }) => terminating) ?? (this.rolling ? waiting[0] : undefined);
    if (!blocker) return undefined;
    const rule = blocker.terminating ? "cannot reuse the name until it is gone" : "replaces one pod at a time";
    return {
      kind: this.rolling ? "rollout" : "replacement",
      subject: this.key,
      reason: `${describeUnavailable(blocker)}, and its ${this.record.kind} ${rule}`,
      field: this.definition.source,
      pods: [blocker.key],
    };
  }

  *sync(): Work {
    const { cluster } = this.plane;
    this.refusal = undefined;
    this.choosePrimary();
    while (this.members.length > this.replicas) {
      const surplus = this.members.findLast((member) => member !== this.primary) ?? this.members[0];
      this.members = this.members.filter((member) => member !== surplus);
      if (surplus?.pod && isActive(surplus.pod)) yield cluster.deletePod(surplus.pod, "scaled-down");
    }
    for (const member of this.members) if (this.isVacant(member)) yield this.create(member);
    if (this.members.length < this.replicas) yield* this.grow();
    if (this.rolling) yield* this.roll();
  }

  /** From the highest ordinal down and the primary last, for as long as all are up. */
  private *roll(): Work {
    const others = this.members.filter((member) => member !== this.primary).reverse();
    for (const member of [...others, ...(this.primary ? [this.primary] : [])]) {
      if (member.pod?.revision === this.latest.number) continue;
      if (!member.pod || !this.isWhole()) return;
      this.plane.cluster.deletePod(member.pod, "replaced");
      yield this.create(member);
    }
    this.rolling = !this.isWhole();
  }

  private isWhole(): boolean {
    return this.counts.available >= this.members.length;
  }

  private isVacant({ key, pod }: Member): boolean {
    if (key === undefined) return !pod || !isActive(pod);
    return this.plane.cluster.podsByKey.get(key)?.gone ?? true;
  }

  private *grow(): Work {
    const { prefix, ordinals, firstSpare } = this.set;
    const oneByOne = this.definition.object.spec.podManagementPolicy !== "Parallel";
    const taken = new Set(this.members.map(({ ordinal }) => ordinal));
    const free = ordinals.filter((ordinal) => !taken.has(ordinal)).reverse();
    let spare = Math.max(firstSpare, (this.members.at(-1)?.ordinal ?? -1) + 1);
    while (this.members.length < this.replicas && !this.refusal && (!oneByOne || this.isWhole())) {
      const ordinal = free.pop() ?? spare++;
      const key = prefix === undefined ? undefined : `${this.record.namespace}/${prefix}-${ordinal}`;
      const member = { key, ordinal, listed: undefined, pod: undefined };
      if (this.members.push(member) === 1 && this.roleLabels) this.primary = member;
      yield this.create(member);
    }
    this.members.sort((a, b) => a.ordinal - b.ordinal);
  }

  private roleOf(member: Member): Labels {
    const keys = this.primary ? (this.roleLabels ?? []) : [];
    return Object.fromEntries(keys.map((key) => [key, member === this.primary ? "primary" : "replica"]));
  }

  private choosePrimary(): void {
    const { primary, members } = this;
    const others = members.flatMap((member) => (member !== primary && member.pod) || []);
    const next = primary?.pod && nextPrimary(primary.pod, others);
    if (!next) return;
    this.primary = members.find(({ pod }) => pod === next);
    for (const member of [primary, this.primary!])
      if (member.pod && !member.pod.gone) this.plane.cluster.relabel(member.pod, this.roleOf(member));
  }

  private create(member: Member): void {
    const { listed, pod, key } = member;
    if (!this.isVacant(member)) return;
    const template = listed
      ? { metadata: listed.metadata, spec: { ...listed.spec, nodeName: undefined } }
      : this.templateFor(key?.slice(key.indexOf("/") + 1));
    if (!template) return;
    const revision = listed && pod ? { ...this.latest, template, podSpec: pod.source } : this.latest;
    member.pod =
      this.spawn(this.compile(withLabels(template, this.roleOf(member)), revision.podSpec), revision, key) ?? pod;
  }

  /** With its claims, which are made now. Undefined if a quota refuses one. */
  private templateFor(name: string | undefined): PodTemplateSpec | undefined {
    const { template, podSpec } = this.latest;
    if (name === undefined) return template;
    const { object, source = podSpec } = this.definition;
    const volumes = [...(template.spec.volumes ?? [])];
    for (const [i, { metadata, spec }] of (object.spec.volumeClaimTemplates ?? []).entries()) {
      const claimName = this.set.claimNames[i]!.replace(POD_NAME_MARK, name);
      const refusal = this.plane.cluster.validation.admitClaim(claimName, spec, this);
      this.refusal ??= refusal;
      if (refusal) return undefined;
      const field = within(source, "spec", "volumeClaimTemplates", i);
      this.plane.cluster.storage.createClaim(`${this.record.namespace}/${claimName}`, spec, field);
      volumes.push({ name: metadata.name, persistentVolumeClaim: { claimName } });
    }
    const labels = Object.fromEntries(this.set.nameLabels.map((key) => [key, name]));
    return withLabels({ ...template, spec: { ...template.spec, volumes } }, labels);
  }
}
