// The half of admission that says no. It sees each new pod after `Admission` has given it its defaults.
// Follows the order of plugins in pkg/kubeapiserver/options/plugins.go.
import { type AdmissionRefusal, NAMESPACE_SELECTORS, type WrittenPodSpec } from "../../model/admission.ts";
import { groupBy } from "../../model/collections.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { type FieldRef, fieldOf, idOf, type ObjectId, within } from "../../model/field.ts";
import {
  type KubeObject,
  keyOf,
  type LimitRange,
  type Namespace,
  namespaceOf,
  ofKind,
  type RuntimeClass,
} from "../../model/objects.ts";
import { shortName } from "../../model/phrase.ts";
import type { ClaimSpec } from "../../model/storage.ts";
import type { Stuck } from "../../model/timeline.ts";
import type { UndoLog } from "../../model/undo-log.ts";
import type { SchedulerVersion } from "../../model/versions.ts";
import { DEFAULT_STORAGE_CLASS } from "../../model/well-known.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import type { ClusterPod, Owner } from "../state/pods-and-nodes.ts";
import { claimRangeRefusal, rangeRefusal } from "./limit-range.ts";
import { enforcedLevel, securityRefusal } from "./pod-security.ts";
import { type Charge, claimCharge, podCharge, type Quotas, scopesOf } from "./quotas.ts";
import { refusalClause } from "./refusal-words.ts";

export interface NewPod {
  template: PodTemplate;
  written: WrittenPodSpec;
  /** The pod spec. */
  source: FieldRef;
  owner: Owner;
}

interface Cluster {
  quotas: Quotas;
  undo: UndoLog;
  findings: FieldDiagnostic[];
}

const GKE_POOL = "cloud.google.com/gke-nodepool";

export class Validation {
  private readonly cluster: Cluster;
  private readonly defaultClass: string | undefined;
  private readonly namespaces: ReadonlyMap<string, Namespace>;
  private readonly ranges: ReadonlyMap<string, LimitRange[]>;
  private readonly runtimeClasses: ReadonlyMap<string, RuntimeClass>;
  /** What has come from a cluster. */
  private readonly stored: ReadonlySet<ObjectId>;
  /** On GKE, each `namespace class` that is known to admit a system priority class. Undefined elsewhere. */
  private readonly critical: ReadonlySet<string> | undefined;

  constructor(objects: readonly KubeObject[], cluster: Cluster) {
    const byName = <Named extends Namespace | RuntimeClass>(all: Named[]): Map<string, Named> =>
      new Map(all.map((object) => [object.metadata.name, object]));
    cluster.undo.skip(this);
    this.cluster = cluster;
    this.namespaces = byName(ofKind(objects, "Namespace"));
    this.ranges = groupBy(ofKind(objects, "LimitRange"), namespaceOf);
    this.runtimeClasses = byName(ofKind(objects, "RuntimeClass"));
    const judged = [...this.namespaces.values()].some(enforcedLevel) ? objects : [];
    this.stored = new Set(judged.filter((one) => "metadata" in one && one.metadata?.creationTimestamp).map(idOf));
    this.critical = isGke(objects) ? criticalIn(objects) : undefined;
    this.defaultClass = ofKind(objects, "StorageClass").findLast(
      ({ metadata }) => metadata.annotations?.[DEFAULT_STORAGE_CLASS] === "true",
    )?.metadata.name;
    const claims = groupBy(ofKind(objects, "PersistentVolumeClaim"), ({ metadata, status }) =>
      Boolean(metadata.creationTimestamp ?? status?.phase),
    );
    for (const claim of claims.get(true) ?? [])
      cluster.quotas.charge(keyOf(claim), this.chargeOf(namespaceOf(claim), claim.spec));
    for (const claim of claims.get(false) ?? []) {
      const refusal = this.admitClaim(claim.metadata.name, claim.spec, namespaceOf(claim));
      if (!refusal) continue;
      const message = `The API server refuses the claim ${shortName(keyOf(claim))}: ${refusalClause(refusal)}. Its pods are placed as if it were there.`;
      this.warn("not-modelled", message, refusal.field);
    }
  }

  /** In the order of the API server's plugins. */
  refusalOf(pod: NewPod, version: SchedulerVersion): AdmissionRefusal | undefined {
    const { template, written, owner } = pod;
    const { quotas } = this.cluster;
    const refusal =
      this.runtimeRefusal(pod) ??
      rangeRefusal(this.ranges.get(template.namespace) ?? [], template.spec) ??
      this.securityRefusal(pod, version);
    if (refusal) return refusal;
    this.noteSetUp(pod);
    this.noteEphemeralClaims(pod);
    if (!quotas.isIn(template.namespace)) return undefined;
    return quotas.refusalOf(podCharge(template, written.activeDeadlineSeconds !== undefined), owner);
  }

  /** For a pod that exists. It counts against its quotas until it is deleted. */
  charge(pod: ClusterPod, { activeDeadlineSeconds }: WrittenPodSpec): void {
    const { quotas } = this.cluster;
    if (quotas.isIn(pod.template.namespace))
      quotas.charge(pod, podCharge(pod.template, activeDeadlineSeconds !== undefined));
  }

  /** Charges a new claim, unless it exists or is refused. It is made by a controller, or written in a namespace. */
  admitClaim(name: string, spec: ClaimSpec | undefined, by: Owner | string): AdmissionRefusal | undefined {
    const { quotas } = this.cluster;
    const [namespace, owner] = typeof by === "string" ? [by] : [by.record.namespace, by];
    const ranges = this.ranges.get(namespace);
    const key = `${namespace}/${name}`;
    if ((!ranges && !quotas.isIn(namespace)) || quotas.isCharged(key)) return undefined;
    const charge = this.chargeOf(namespace, spec);
    const refusal =
      claimRangeRefusal(ranges ?? [], charge.usage.get("requests.storage")!) ?? quotas.refusalOf(charge, owner);
    if (!refusal) quotas.charge(key, charge);
    return refusal;
  }

  private chargeOf(namespace: string, spec: ClaimSpec | undefined): Charge {
    return claimCharge(namespace, { ...spec, storageClassName: spec?.storageClassName ?? this.defaultClass });
  }

  /** For a workload that a step leaves without a pod. A refusal that passes as a rollout goes on is no news. */
  noteRefused({ subject, reason, field }: Stuck): void {
    this.warn("admission-refused", `The API server refuses a pod of ${shortName(subject)}: ${reason}.`, field);
  }

  /** With no class listed at all, the text says nothing of which exist. */
  private runtimeRefusal({ written, source }: NewPod): AdmissionRefusal | undefined {
    const { runtimeClassName: name, nodeSelector = {} } = written;
    if (!name || this.runtimeClasses.size === 0) return undefined;
    const known = this.runtimeClasses.get(name);
    if (!known) return { by: "runtime-class", name, field: within(source, "runtimeClassName") };
    const [conflict] =
      Object.entries(known.scheduling?.nodeSelector ?? {}).find(
        ([key, value]) => Object.hasOwn(nodeSelector, key) && nodeSelector[key] !== value,
      ) ?? [];
    return conflict ? { by: "runtime-class", name, field: within(source, "nodeSelector"), conflict } : undefined;
  }

  private securityRefusal(
    { template, written, source }: NewPod,
    version: SchedulerVersion,
  ): AdmissionRefusal | undefined {
    const namespace = this.namespaces.get(template.namespace);
    if (!namespace || !enforcedLevel(namespace)) return undefined;
    // The API server gives every pod spec a securityContext, so a stored one without it has been cut down.
    if (written.securityContext || !this.stored.has(source.object))
      return securityRefusal(namespace, written, template.annotations, Number(version.split(".")[1]));
    this.warn(
      "not-modelled",
      `The namespace ${template.namespace} enforces Pod Security, and its pods were saved without their securityContext, so they are taken to meet it. Import the cluster again.`,
      fieldOf(namespace, "metadata", "labels"),
    );
    return undefined;
  }

  /** What only the cluster's own set-up can decide. */
  private noteSetUp({ template: { namespace: name, spec }, source }: NewPod): void {
    const namespace = this.namespaces.get(name);
    for (const key of NAMESPACE_SELECTORS) {
      const selector = namespace?.metadata.annotations?.[key];
      const isOwn = (pair: string): boolean => {
        const [label = "", value] = pair.split("=").map((part) => part.trim());
        return spec.nodeSelector?.[label] === value;
      };
      if (namespace && selector && !selector.split(",").every(isOwn))
        this.warn(
          "namespace-node-selector",
          `The namespace ${name} has the node-selector ${selector}, which is left out. A cluster that runs the PodNodeSelector admission plugin, or OpenShift, adds it to every pod there. To try that, put it in the pod's nodeSelector.`,
          fieldOf(namespace, "metadata", "annotations", key),
        );
    }
    const { priorityClassName: priority = "" } = spec;
    if (priority.startsWith("system-") && name !== "kube-system" && this.critical?.has(`${name} ${priority}`) === false)
      this.warn(
        "critical-without-quota",
        `Outside kube-system, GKE refuses a pod of the class ${priority} unless a ResourceQuota of its namespace has that PriorityClass in its scope. None is listed for ${name}.`,
        within(source, "priorityClassName"),
      );
  }

  /** The pod is made first, and would wait for a claim that is refused. */
  private noteEphemeralClaims({ template: { namespace, spec }, source }: NewPod): void {
    spec.volumes?.forEach(({ name, ephemeral }, index) => {
      if (!ephemeral) return;
      const charge = this.chargeOf(namespace, ephemeral.volumeClaimTemplate?.spec);
      const size = charge.usage.get("requests.storage")!;
      if (this.cluster.quotas.caps(charge) || claimRangeRefusal(this.ranges.get(namespace) ?? [], size))
        this.warn(
          "not-modelled",
          `The claims of the ephemeral volume ${name} count against the storage limits of the namespace ${namespace}, which is not modelled. A pod whose claim is refused stays Pending.`,
          within(source, "volumes", index, "ephemeral"),
        );
    });
  }

  private warn(code: string, message: string, field?: FieldRef): void {
    const { findings } = this.cluster;
    if (!findings.some((found) => found.message === message))
      findings.push({ severity: "warning", code, message, field });
  }
}

function isGke(objects: readonly KubeObject[]): boolean {
  return (
    ofKind(objects, "Node").some(({ metadata }) => metadata.labels?.[GKE_POOL]) ||
    ofKind(objects, "NodePool").some(({ spec }) => spec?.node?.labels?.[GKE_POOL])
  );
}

function criticalIn(objects: readonly KubeObject[]): Set<string> {
  const allowed = ofKind(objects, "ResourceQuota").flatMap((quota) =>
    scopesOf(quota)
      .filter(
        ({ scopeName, operator }) => scopeName === "PriorityClass" && (operator === "In" || operator === "Exists"),
      )
      .flatMap(({ values = ["system-node-critical", "system-cluster-critical"] }) => values)
      .map((name) => `${namespaceOf(quota)} ${name}`),
  );
  const running = ofKind(objects, "Pod").filter(({ metadata }) => metadata.creationTimestamp);
  return new Set([...allowed, ...running.map((pod) => `${namespaceOf(pod)} ${pod.spec.priorityClassName}`)]);
}
