// Follows pkg/controller/daemon/daemon_controller.go and update.go.
import { countOf, groupBy } from "../../model/collections.ts";
import { within } from "../../model/field.ts";
import type { Pod as PodObject } from "../../model/objects.ts";
import type { NodeSelector, PodSpec, PodTemplateSpec, Toleration } from "../../model/pod.ts";
import { repellingTaint } from "../../model/taint.ts";
import type { NodeState, Stuck } from "../../model/timeline.ts";
import { CONTROLLER_REVISION_HASH, NOT_READY_TAINT, REQUIRED, UNREACHABLE_TAINT } from "../../model/well-known.ts";
import type { DaemonSet } from "../../model/workloads.ts";
import { matchesNodeRules } from "../../scheduler/plugins/node-affinity.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import { resolvePercent } from "../state/budgets.ts";
import { type ClusterNode, type ClusterPod, isActive, isAvailable, type Work } from "../state/pods-and-nodes.ts";
import type { Definition } from "./controller.ts";
import { RevisedController } from "./revised.ts";
import { withLabels } from "./revision.ts";
import { describeUnavailable } from "./stuck.ts";

function addedTolerations({ hostNetwork }: PodSpec): Toleration[] {
  const conditions = ["disk-pressure", "memory-pressure", "pid-pressure", "unschedulable"];
  if (hostNetwork) conditions.push("network-unavailable");
  return [
    ...[NOT_READY_TAINT, UNREACHABLE_TAINT].map(
      (key): Toleration => ({ key, operator: "Exists", effect: "NoExecute" }),
    ),
    ...conditions.map(
      (name): Toleration => ({ key: `node.kubernetes.io/${name}`, operator: "Exists", effect: "NoSchedule" }),
    ),
  ];
}

export function withRequiredNodes(spec: PodSpec, required: NodeSelector | undefined): PodSpec {
  return {
    ...spec,
    affinity: { ...spec.affinity, nodeAffinity: { ...spec.affinity?.nodeAffinity, [REQUIRED]: required } },
  };
}

/** The node that the pod is on, or waits for. */
export function targetOf({ node, template: { spec } }: ClusterPod): string | undefined {
  const term = spec.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms[0];
  return node?.state.name ?? spec.nodeName ?? term?.matchFields?.[0]?.values?.[0];
}

export class DaemonSetController extends RevisedController<DaemonSet> {
  /** A pod's own node affinity hides its template's, so an inferred set is not spread to the listed nodes that lack it. */
  private readonly passedOver = this.plane.cluster.undo.skip(new Set<string>());
  /** The nodes that have changed, or whose pod has, since it had all its pods. Undefined when any may need work. */
  private changedNodes: Set<ClusterNode> | undefined = undefined;

  constructor(plane: ControlPlane, definition: Definition<DaemonSet>, found: readonly PodObject[]) {
    const required = definition.object.spec.template.spec.affinity?.nodeAffinity?.[REQUIRED];
    super(
      plane,
      definition,
      found,
      ({ metadata, spec }): PodTemplateSpec => ({ metadata, spec: withRequiredNodes(spec, required) }),
    );
    const covered = new Set(found.map((pod) => targetOf(this.adopt(pod, this.revisionOfListed(pod)))));
    if (!definition.source)
      for (const { state } of plane.cluster.nodes()) if (!covered.has(state.name)) this.passedOver.add(state.name);
    plane.cluster.nodeWatchers.push(this);
  }

  desired(): number {
    const selected = this.selectedNodes();
    const tainted = this.plane.cluster.snapshot.taintedNodes();
    return selected.size - countOf(tainted, ({ state }) => selected.has(state.name) && !this.tolerates(state));
  }

  nodeChanged(node: ClusterNode): void {
    this.changedNodes?.add(node);
  }

  podChanged(pod: ClusterPod): void {
    const node = this.changedNodes && this.plane.cluster.nodeNamed(targetOf(pod) ?? "");
    if (node) this.nodeChanged(node);
  }

  /** Whether the node should get a pod. Resources play no part. */
  runsOn(node: NodeState): boolean {
    return this.selects(node) && this.tolerates(node);
  }

  /** The pod for one node: its required node affinity is replaced by the node's name. */
  templateFor(name: string): PodTemplate {
    const shared = this.template();
    const required: NodeSelector = {
      nodeSelectorTerms: [{ matchFields: [{ key: "metadata.name", operator: "In", values: [name] }] }],
    };
    return {
      ...shared,
      spec: withRequiredNodes(shared.spec, required),
      nodeRulesKey: `${name} ${shared.nodeRulesKey}`,
    };
  }

  override stuck(): Stuck | undefined {
    if (!this.rolling || this.updatesOnDelete()) return undefined;
    const waiting = [...this.pods].filter((pod) => !isAvailable(pod));
    if (!waiting[0]) return undefined;
    const { source } = this.definition;
    return {
      kind: "rollout",
      subject: this.key,
      reason: `${describeUnavailable(waiting[0])}, and the other nodes wait for it`,
      setting: "maxUnavailable",
      field: source && within(source, "spec", "updateStrategy", "rollingUpdate", "maxUnavailable"),
      pods: waiting.map(({ key }) => key),
    };
  }

  *sync(): Work {
    const { cluster } = this.plane;
    const scope = this.scope();
    this.changedNodes = new Set();
    const inScope = (): ClusterPod[] =>
      scope?.flatMap(({ pods }) => pods.filter(({ owner }) => owner === this)) ?? [...this.pods];
    for (const pod of inScope()) if (isActive(pod) && !this.mayStay(pod)) cluster.deletePod(pod, "deleted");
    const podsByNode = groupBy(inScope(), targetOf);
    const nodes = (scope ?? cluster.nodes()).filter(({ state }) => this.wants(state)).map(({ state }) => state.name);
    const bare = nodes.filter((name) => !podsByNode.has(name));
    this.refusal = undefined;
    let made = 0;
    for (const name of bare) {
      if (!this.create(name)) break;
      made++;
      yield;
    }
    if (!this.rolling || this.updatesOnDelete()) return;
    if (made > 0) cluster.stale.add(this);
    else {
      const wanted = new Set(nodes);
      const barred = [...podsByNode].filter(([name = ""]) => !wanted.has(name) && cluster.nodeNamed(name));
      yield* this.roll(
        nodes.map((name) => podsByNode.get(name) ?? []),
        barred.map(([, pods]) => pods),
      );
    }
  }

  /**
   * Replaces pods batch by batch, for as long as the new ones come up. `barred` are the pods of nodes whose taints let
   * them stay but admit no successor, as on a node that is down.
   */
  private *roll(podsByNode: readonly ClusterPod[][], barred: readonly ClusterPod[][]): Work {
    const { cluster } = this.plane;
    const { maxSurge = 0, maxUnavailable = 1 } = this.definition.object.spec.updateStrategy?.rollingUpdate ?? {};
    const surge = resolvePercent(maxSurge, podsByNode.length, Math.ceil);
    const unavailable = Math.max(1, resolvePercent(maxUnavailable, podsByNode.length, Math.ceil));
    const isBusy = (pods: ClusterPod[]): boolean =>
      pods.length === 0 || pods.some((pod) => !isAvailable(pod) && !(surge > 0 && this.isOutdated(pod)));
    let room = (surge > 0 ? surge : unavailable - countOf(barred, isBusy)) - countOf(podsByNode, isBusy);
    this.rolling = podsByNode.some((pods) => isBusy(pods) || pods.some((pod) => this.isOutdated(pod)));
    const waiting: ClusterPod[] = [];
    for (const pods of podsByNode) {
      const old = pods.find((pod) => this.isOutdated(pod) && isActive(pod));
      const successor = pods.find((pod) => !this.isOutdated(pod));
      if (!old) continue;
      if (!isAvailable(old) || (successor && isAvailable(successor))) cluster.deletePod(old, "replaced");
      else if (!successor) waiting.push(old);
    }
    for (let next = 0; room > 0 && next < waiting.length; ) {
      const batch = waiting.slice(next, next + room).map((old) => ({ old, node: targetOf(old) ?? "" }));
      next += batch.length;
      if (surge === 0) for (const { old } of batch) cluster.deletePod(old, "replaced");
      for (const { old, node } of batch) {
        const pod = this.create(node);
        if (!pod || !isAvailable(pod)) room--;
        else if (!old.gone) cluster.deletePod(old, "replaced");
        yield;
      }
    }
    for (const pod of barred.flat())
      if (this.isOutdated(pod) && isActive(pod) && (room > 0 || !isAvailable(pod))) cluster.deletePod(pod, "replaced");
  }

  /** The nodes to look at, in order; undefined for all. A pod that waits is on no node, so it takes the whole search. */
  private scope(): ClusterNode[] | undefined {
    const { changedNodes, plane } = this;
    if (!changedNodes || this.rolling || this.refusal || this.counts.pending > 0) return undefined;
    const present = [...changedNodes].filter((node) => plane.cluster.nodeNamed(node.state.name) === node);
    return present.sort((a, b) => a.index - b.index);
  }

  private wants(node: NodeState): boolean {
    return this.selectedNodes().has(node.name) && this.tolerates(node);
  }

  /** By name, whatever their taints. */
  private selectedNodes(): ReadonlySet<string> {
    const { snapshot } = this.plane.cluster;
    return snapshot.layoutMemo("daemonSetNodes", snapshot.keyOf([this, this.latest.template]), () => {
      const selected = snapshot.nodes().filter(({ state }) => !this.passedOver.has(state.name) && this.selects(state));
      return new Set(selected.map(({ state }) => state.name));
    });
  }

  private tolerates({ taints }: NodeState): boolean {
    return taints.length === 0 || !repellingTaint(taints, this.template().spec.tolerations ?? []);
  }

  private selects(node: NodeState): boolean {
    const { spec } = this.template();
    return (!spec.nodeName || spec.nodeName === node.name) && matchesNodeRules(spec, node);
  }

  /** A listed pod stays, whatever the template says, until the template or its node's labels change. */
  private mayStay(pod: ClusterPod): boolean {
    const { cluster } = this.plane;
    const node = cluster.nodeNamed(targetOf(pod) ?? "");
    if (!node) return pod.listed !== undefined;
    const asFound =
      pod.listed && !this.isOutdated(pod) && node.state.labels === cluster.firstStates[node.index]?.labels;
    return asFound || this.selects(node.state);
  }

  template(): PodTemplate {
    const { latest } = this;
    if (latest.compiled) return latest.compiled;
    const { metadata, spec } = withLabels(latest.template, { [CONTROLLER_REVISION_HASH]: latest.hash });
    const tolerations = [...addedTolerations(spec), ...(spec.tolerations ?? [])];
    latest.compiled = this.compile({ metadata, spec: { ...spec, tolerations } }, latest.podSpec);
    return latest.compiled;
  }

  private create(node: string): ClusterPod | undefined {
    return this.spawn(this.templateFor(node), this.latest);
  }
}
