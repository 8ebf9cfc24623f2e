// What a dump says went wrong, where the run does not bear it out. The cluster knows things that a dump leaves out.
import { groupBy } from "../../model/collections.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { type FieldRef, fieldOf, idOf } from "../../model/field.ts";
import { keyOf, type Node, namespaceOf, ofKind } from "../../model/objects.ts";
import { bareName, listOf, plural, shortName } from "../../model/phrase.ts";
import type { Condition } from "../../model/pod.ts";
import { provenanceOf } from "../../model/provenance.ts";
import type { StatefulSet, Workload } from "../../model/workloads.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { DecisionRecord } from "../control-plane/scheduling-queue.ts";
import { Controller } from "../controllers/controller.ts";
import { DaemonSetController, targetOf } from "../controllers/daemon-set.ts";
import { controllerOf } from "../controllers/owners.ts";
import type { ClusterPod } from "../state/pods-and-nodes.ts";
import { reasonsIn, schedulerMessageOf } from "./observations.ts";

/** A container that waits for one of these does not come up by itself. */
const FAILING = /BackOff$|^Err|Error$|^InvalidImageName$/;

function disagreement(message: string, field: FieldRef): FieldDiagnostic {
  return { severity: "warning", code: "dump-disagrees", message, field };
}

function conditionOf(object: { status?: { conditions?: Condition[] } }, type: string, status: string) {
  return object.status?.conditions?.find((condition) => condition.type === type && condition.status === status);
}

function quoted({ message, reason, type }: Condition): string {
  return `“${message ?? reason ?? type}”`;
}

function andOthers({ length }: readonly unknown[]): string {
  return length > 1 ? ` and ${plural(length - 1, "more pod")}` : "";
}

/** A pod may land on what the real scheduler never saw: a node that the text adds or changes. */
function schedulerEvidence({ objects, queue }: ControlPlane): FieldDiagnostic[] {
  const firsts = new Map<ClusterPod, DecisionRecord>();
  for (const record of queue.records)
    if (!firsts.has(record.pod) && schedulerMessageOf(record.pod)) firsts.set(record.pod, record);
  if (firsts.size === 0) return [];
  const nodes = ofKind(objects, "Node");
  const stored = nodes.filter(({ metadata }) => metadata.creationTimestamp);
  const seen = new Set(
    (stored.length > 0 ? stored : nodes)
      .filter((node) => !provenanceOf(node).edited)
      .map(({ metadata }) => metadata.name),
  );
  const overruled = [...firsts.values()].filter(({ pod, attempt: { node, message = "" } }) => {
    if (provenanceOf(pod.listed!).edited) return false;
    if (node) return nodes.length === 0 || seen.has(node.state.name);
    const ours = reasonsIn(message);
    return [...reasonsIn(schedulerMessageOf(pod)!).keys()].some((reason) => !ours.has(reason));
  });
  return [...groupBy(overruled, ({ pod }) => pod.owner).values()].map((records) => {
    const { pod, attempt } = records[0]!;
    const here = attempt.node ? `it lands on ${attempt.node.state.name}` : `it is told “${attempt.summary}”`;
    const theirs = schedulerMessageOf(pod)!.replace(/(?<=\.) .*preemption:.*/s, "");
    return disagreement(
      `Of ${shortName(pod.key)}${andOthers(records)}, the cluster's scheduler says “${theirs}” Here ${here}, so the dump lacks something, or the cluster has changed.`,
      fieldOf(pod.listed!, "status", "conditions"),
    );
  });
}

function budgetEvidence({ objects, cluster }: ControlPlane): FieldDiagnostic[] {
  return ofKind(objects, "PodDisruptionBudget").flatMap((object) => {
    const condition = conditionOf(object, "DisruptionAllowed", "False");
    if (condition?.reason !== "SyncFailed") return [];
    const name = keyOf(object);
    const pods = cluster.journal.pods.filter(({ template }) => template.namespace === namespaceOf(object));
    const budget = pods.flatMap((pod) => cluster.budgets.of(pod)).find((one) => one.name === name);
    if (!budget || budget.status().unscaled) return [];
    const message = `The cluster cannot work out the budget ${shortName(name)}: ${quoted(condition)}. Here it works again once its pods change.`;
    return disagreement(message, fieldOf(object, "status", "conditions"));
  });
}

/** The run has that cause before it, so where it makes the pods, the quota or the workload has been edited. */
function namesListedQuota(
  failure: Condition | undefined,
  namespace: string,
  objects: ControlPlane["objects"],
): boolean {
  const name = /(?:exceeded|failed) quota: ([\w.-]+)/.exec(failure?.message ?? "")?.[1];
  return (
    name !== undefined && ofKind(objects, "ResourceQuota").some((quota) => keyOf(quota) === `${namespace}/${name}`)
  );
}

function workloadEvidence({ objects, cluster, scenario }: ControlPlane): FieldDiagnostic[] {
  const told = new Map<string, FieldDiagnostic>();
  for (const object of [...ofKind(objects, "Deployment"), ...ofKind(objects, "ReplicaSet")]) {
    const { replaces } = provenanceOf(object);
    const failure = conditionOf((replaces?.stored as typeof object | undefined) ?? object, "ReplicaFailure", "True");
    const stalled = replaces || scenario.steps?.length ? undefined : conditionOf(object, "Progressing", "False");
    if ((!failure && !stalled) || namesListedQuota(failure, namespaceOf(object), objects)) continue;
    const key = `${namespaceOf(object)}/${(controllerOf(object.metadata) ?? object.metadata).name}`;
    const owner = cluster.owners.find((one) => one instanceof Controller && one.key === key);
    if (!(owner instanceof Controller) || owner.refused()) continue;
    const field = fieldOf(object, "status", "conditions");
    if (failure) {
      const message = `The cluster cannot make pods for ${shortName(key)}: ${quoted(failure)}. Here nothing refuses them, so the dump lacks the cause, unless you have mended it.`;
      told.set(key, disagreement(message, field));
    } else if (stalled && owner.counts.available >= owner.desired() && !owner.stuck?.()) {
      const message = `The cluster says that the rollout of ${shortName(key)} has stalled: ${quoted(stalled)}. Here it finishes.`;
      told.set(key, disagreement(message, field));
    }
  }
  return [...told.values()];
}

/** Of the pods that the run made, the names that a StatefulSet should have had in the dump. */
function lackedOrdinals({ spec }: StatefulSet, made: readonly ClusterPod[], listed: readonly ClusterPod[]): string[] {
  const { replicas = 0, ordinals: { start = 0 } = {} } = spec;
  const had = new Set(listed.map(({ key }) => key));
  const isLacked = (key: string): boolean => !had.has(key) && Number(key.split("-").at(-1)) < start + replicas;
  return [...new Set(made.map(({ key }) => key))].filter(isLacked).map(bareName);
}

/** Neither kind has a condition for a pod that it cannot make, so the pod's absence is all the evidence there is. */
function shortfallEvidence({ objects, cluster }: ControlPlane): FieldDiagnostic[] {
  const isAsStored = (object: Workload | Node): boolean =>
    Boolean(object.metadata.creationTimestamp) && !provenanceOf(object).replaces && !provenanceOf(object).edited;
  const sets = [...ofKind(objects, "StatefulSet"), ...ofKind(objects, "DaemonSet")].filter(isAsStored);
  if (sets.length === 0 || !ofKind(objects, "Pod").some(({ metadata }) => metadata.creationTimestamp)) return [];
  const byId = new Map(sets.map((object) => [idOf(object), object]));
  const nodes = new Set(
    ofKind(objects, "Node")
      .filter(isAsStored)
      .map(({ metadata }) => metadata.name),
  );
  const states = new Map(cluster.firstStates.filter(({ name }) => nodes.has(name)).map((state) => [state.name, state]));

  function lackedNodes(set: DaemonSetController, made: readonly ClusterPod[], listed: readonly ClusterPod[]): string[] {
    const had = new Set(listed.map(targetOf));
    return [...new Set(made.map(targetOf))].flatMap((name = "") => {
      const state = states.get(name);
      return state && !had.has(name) && set.runsOn(state) ? name : [];
    });
  }

  return [...groupBy(cluster.journal.pods, ({ owner }) => owner)].flatMap(([owner, pods]) => {
    const object = owner.record.source && byId.get(owner.record.source.object);
    if (!object) return [];
    const [made, listed] = [pods.filter((pod) => !pod.listed), pods.filter((pod) => pod.listed)];
    const isDaemon = owner instanceof DaemonSetController;
    const lacked = isDaemon ? lackedNodes(owner, made, listed) : lackedOrdinals(object as StatefulSet, made, listed);
    if (lacked.length === 0) return [];
    const what = `${isDaemon ? "has no pod on" : "lacks"} ${listOf(lacked, 3)}`;
    const message = `In the cluster, the ${object.kind} ${shortName(keyOf(object))} ${what}. Here nothing stops it from making ${lacked.length === 1 ? "that pod" : "those pods"}, so the dump lacks the cause, unless you have mended it or the cluster was still at work.`;
    return disagreement(message, fieldOf(object, "metadata", "name"));
  });
}

/** Every pod that the run makes comes up, whatever has become of others with its image. */
function containerEvidence({ cluster }: ControlPlane): FieldDiagnostic[] {
  const failing = cluster.journal.pods.flatMap((pod) => {
    const { containerStatuses = [], initContainerStatuses = [] } = pod.listed?.status ?? {};
    const reasons = [...initContainerStatuses, ...containerStatuses].map(({ state }) => state?.waiting?.reason ?? "");
    const reason = pod.ready ? undefined : reasons.find((one) => FAILING.test(one));
    return reason && pod.owner.record.kind !== "Pod" ? { pod, reason } : [];
  });
  const imagesOf = ({ template: { spec } }: ClusterPod): (string | undefined)[] =>
    [...(spec.initContainers ?? []), ...spec.containers].map(({ image }) => image);
  return [...groupBy(failing, ({ pod }) => pod.owner)].flatMap(([{ pods }, found]) => {
    const { pod, reason } = found[0]!;
    const images = imagesOf(pod);
    if (![...pods].some((other) => imagesOf(other).every((image) => images.includes(image)))) return [];
    const message = `The cluster has ${shortName(pod.key)}${andOthers(found)} in ${reason}. Here a new pod with the same images comes up, which it may not do there.`;
    return disagreement(message, fieldOf(pod.listed!, "status"));
  });
}

export function evidenceFindings(plane: ControlPlane): FieldDiagnostic[] {
  return [schedulerEvidence, budgetEvidence, workloadEvidence, shortfallEvidence, containerEvidence].flatMap((find) =>
    find(plane),
  );
}
