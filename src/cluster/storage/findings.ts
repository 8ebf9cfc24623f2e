// What the run had to assume of the claims that it placed, and what is amiss with their classes.
import { ensure } from "../../model/collections.ts";
import type { FieldDiagnostic, Severity } from "../../model/diagnostic.ts";
import { type FieldRef, fieldOf, within } from "../../model/field.ts";
import { bareName, listOf } from "../../model/phrase.ts";
import { formatAmount } from "../../model/quantity.ts";
import type { StorageClass } from "../../model/storage.ts";
import { describeVolumeWait } from "../../model/volume-wait.ts";
import { zoneOf } from "../../scheduler/node.ts";
import { capacitiesOn } from "../../scheduler/plugins/volumes/binding.ts";
import type { Claim, StorageCapacity } from "../../scheduler/snapshot/claims.ts";
import type { Cluster } from "../state/cluster.ts";
import { type ClusterPod, isActive } from "../state/pods-and-nodes.ts";
import type { ClaimRequest } from "./storage.ts";

interface Use {
  pod: ClusterPod;
  /** `namespace/name`. */
  name: string;
  claim: Claim;
  field: FieldRef;
}

const ADD_CLASSES = "kubectl get storageclasses -o yaml";

function finding(severity: Severity, code: string, message: string, field: FieldRef): FieldDiagnostic {
  return { severity, code, message, field };
}

function unlistedClaim({ pod, name, field }: Use): FieldDiagnostic {
  if (pod.listed?.metadata.creationTimestamp || !pod.owner.record.source) {
    const message = `The dump lacks the claim ${name}, so its pod is placed as if its volume could be anywhere. Add it: kubectl get pvc,pv,storageclasses -A -o yaml.`;
    return finding("warning", "claim-not-listed", message, field);
  }
  if (pod.owner.record.kind === "Pod") return assumedZone(name, field);
  const message = `The claim ${name} is not listed, so it is taken to attach to any number of nodes in its first pod's zone. If it is ReadWriteOnce, a pod on a second node never starts. Add the claim.`;
  return finding("warning", "claim-not-listed", message, field);
}

function assumedZone(name: string, field: FieldRef): FieldDiagnostic {
  const message = `A new or unlisted claim, such as ${name}, is assumed to take the zone of its first pod and keep it.`;
  return finding("info", "claim-assumed", message, field);
}

function classless({ name, claim, field }: Use, { spec, state }: ClaimRequest, cluster: Cluster): FieldDiagnostic[] {
  const known = [...cluster.storage.catalog.classes.keys()];
  const wanted = spec.storageClassName;
  if (!claim.refusal) return claim.provisioning?.scope === "zone" ? [assumedZone(name, field)] : [];
  if (wanted === "") {
    const message = `Claim ${name} asks for no StorageClass, and no free volume without one suits it, so it stays Pending.`;
    return [finding("warning", "no-volume", message, field)];
  }
  if (known.length === 0 && state === "pending") {
    const message = `Claim ${name} is Pending and its StorageClass is not listed, so it is assumed not to wait for its pod. Add it: ${ADD_CLASSES}.`;
    return [finding("warning", "storage-class-not-listed", message, field)];
  }
  const choices = `The listed ${known.length === 1 ? "one is" : "ones are"} ${listOf(known, 6)}`;
  const line = within(field, ...specPath(field), "storageClassName");
  if (wanted === undefined) {
    const message = `Claim ${name} names no StorageClass, and none is the default, so it stays Pending. ${choices}: name one in storageClassName, or list the cluster's default.`;
    return [finding("warning", "no-default-storage-class", message, line)];
  }
  const message = `Claim ${name} asks for the StorageClass ${wanted}, which is not listed, so it stays Pending. ${choices}.`;
  return [finding("warning", "unknown-storage-class", message, line)];
}

/** From where a claim is written to its spec. */
function specPath({ path }: FieldRef): string[] {
  return path.at(-1) === "ephemeral" ? ["volumeClaimTemplate", "spec"] : ["spec"];
}

function immediate({ name, claim }: Use, storageClass: StorageClass, cluster: Cluster): FieldDiagnostic[] {
  const className = storageClass.metadata.name;
  const field = fieldOf(storageClass, "volumeBindingMode");
  if (claim.refusal) {
    const why = claim.provisioning ? "its driver has made no volume" : "no free volume that is listed suits it";
    return [
      finding("warning", "no-volume", `Claim ${name} stays Pending: ${className} is Immediate, and ${why}.`, field),
    ];
  }
  const { scope } = claim.provisioning ?? {};
  if (scope === "cluster") return [];
  const zones = cluster.snapshot.memo(
    "zones",
    "",
    () => new Set(cluster.firstStates.map(({ labels }) => zoneOf(labels))),
  );
  const allowed = storageClass.allowedTopologies?.flatMap(
    ({ matchLabelExpressions }) => matchLabelExpressions?.[0]?.values ?? [],
  );
  const isOpen = scope === "node" || (zones.size > 1 && allowed?.length !== 1);
  const message = `The StorageClass ${className} binds in Immediate mode, so the ${scope} of a claim such as ${name} is chosen before its pod is scheduled, blind to the pod's rules.`;
  return [
    isOpen
      ? finding(
          "warning",
          "immediate-binding",
          `${message} The run assumes a lucky choice. Use WaitForFirstConsumer.`,
          field,
        )
      : finding(
          "warning",
          "immediate-binding-one-zone",
          `${message} With one zone to choose from, that does no harm yet.`,
          field,
        ),
  ];
}

function findingsOn(use: Use, cluster: Cluster, request: ClaimRequest | undefined): FieldDiagnostic[] {
  const { name, claim, field } = use;
  const { storage } = cluster;
  if (claim.volume || (claim.refusal && claim.refusal.kind !== "claim-unbound")) return [];
  if (!request) return [unlistedClaim(use)];
  if (request.spec.volumeName) {
    if (claim.refusal) return [];
    const message = `The volume of claim ${name} is not listed, so it is assumed to be where its first pod runs. Add it: kubectl get pv -o yaml.`;
    return [finding("warning", "volume-not-listed", message, field)];
  }
  const storageClass = storage.catalog.classes.get(storage.classNameOf(request));
  if (!storageClass) return classless(use, request, cluster);
  if (request.state === "bound") return [];
  const className = storageClass.metadata.name;
  const found = claim.awaitsScheduler || claim.selectedNode ? [] : immediate(use, storageClass, cluster);
  if (claim.provisioning === null && claim.awaitsScheduler && !claim.candidatesOn) {
    const message = `The StorageClass ${className} makes no volumes, and no free one that is listed suits the claim ${name}. Add a PersistentVolume, or the cluster's: kubectl get pv -o yaml.`;
    found.push(finding("warning", "no-volume", message, field));
  }
  if (storage.catalog.lacksCapacities(storageClass)) {
    const message = `The driver of ${className} reports where it has room, and the dump lacks those reports, so every node is taken to have some. Add them: kubectl get csistoragecapacities -A -o yaml.`;
    found.push(finding("warning", "not-modelled", message, field));
  }
  if (request.spec.selector && claim.provisioning && claim.first) {
    const message = `No free volume matches the selector of claim ${name}. The scheduler then asks for a new one, which drivers refuse to make for a claim with a selector.`;
    found.push(finding("warning", "not-modelled", message, within(field, ...specPath(field), "selector")));
  }
  return found;
}

/** The scheduler asks of each volume alone whether there is room, and waits for the driver to report anew. */
function overdrawn(uses: Iterable<Use>): FieldDiagnostic[] {
  const asked = new Map<StorageCapacity, number>();
  for (const { claim } of uses) {
    const { first, volume, provisioning, size = 0 } = claim;
    if (!first || volume || !provisioning?.capacities) continue;
    const [pool] = capacitiesOn(first.node, provisioning.capacities).sort((a, b) => b.total - a.total);
    if (pool) asked.set(pool, (asked.get(pool) ?? 0) + size);
  }
  return [...asked]
    .filter(([{ total }, size]) => size > total)
    .slice(0, 1)
    .map(([{ total, source }, size]) => {
      const message = `New volumes ask for ${formatAmount("memory", size)} of the ${formatAmount("memory", total)} reported here. The run does not lower the figure as a driver would, so some of their pods would go elsewhere or stay Pending.`;
      return finding("warning", "not-modelled", message, source);
    });
}

/** One for each workload that ends with a pod in ContainerCreating. */
function heldBack({ journal }: Cluster): FieldDiagnostic[] {
  const held = journal.volumeWaits.map(({ pod }) => journal.pods[pod]!).filter((pod) => pod.wait && isActive(pod));
  return [...new Map(held.map((pod) => [pod.owner, pod])).values()].map((pod) => {
    const wait = pod.wait!;
    const path =
      wait.kind === "never-scheduled"
        ? ["nodeName"]
        : pod.template.claims.find(({ name }) => name === wait.claim)!.path;
    return finding(
      "warning",
      wait.kind,
      `${bareName(pod.key)} ${describeVolumeWait(wait)}.`,
      within(pod.source, ...path),
    );
  });
}

/** One of each sort, for the pods that the scheduler has tried. */
export function storageFindings(cluster: Cluster, tried: Iterable<ClusterPod>): FieldDiagnostic[] {
  const uses = new Map<string, Use>();
  for (const pod of tried)
    for (const { key, name, path } of pod.template.claims) {
      const claim = cluster.snapshot.claim(key);
      const field = claim.source ?? within(pod.source, ...path);
      ensure(uses, key, () => ({ pod, name: `${pod.template.namespace}/${name}`, claim, field }));
    }
  const found = new Map<string, FieldDiagnostic>();
  for (const [key, use] of uses)
    for (const one of findingsOn(use, cluster, cluster.storage.requests.get(key))) {
      const isOnce = /-(assumed|listed)$/.test(one.code);
      ensure(found, isOnce ? one.code : `${one.code} ${one.field?.object} ${one.field?.path}`, () => one);
    }
  return [...found.values(), ...overdrawn(uses.values()), ...heldBack(cluster)];
}
