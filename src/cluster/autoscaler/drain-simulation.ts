// Follows cluster-autoscaler/simulator/cluster.go.
import type { NodeVerdict } from "../../model/autoscaler.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import type { Filtering } from "../../scheduler/filtering.ts";
import type { SpreadConstraint } from "../../scheduler/pod.ts";
import type { Budget } from "../state/budgets.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";
import type { AutoscalingContext } from "./groups.ts";
import { blockerOf, needsNewHome } from "./pod-rules.ts";
import type { Sandbox } from "./sandbox.ts";
import { TO_BE_DELETED } from "./taints.ts";

const NODES_ASKED_WHY = 20;
/** A change of nodes costs a pass over them all. Past this many nodes passed, drained nodes stay as empty domains. */
const MOST_REINDEXED = 500_000;

/** Unless taints are honoured, the node being drained is an empty hostname domain, and one more changes nothing. */
function noticesDomains({ whenUnsatisfiable, topologyKey, nodeTaintsPolicy }: SpreadConstraint): boolean {
  return whenUnsatisfiable !== "ScheduleAnyway" && (topologyKey !== HOSTNAME || nodeTaintsPolicy === "Honor");
}

/** Empties nodes one after another in the sandbox. What one success moves and spends holds for the next. */
export class DrainSimulation {
  /** Where each moved pod ended up. */
  readonly destinations = new Map<ClusterPod, ClusterNode>();
  private readonly origins = new Map<ClusterPod, ClusterNode>();
  private readonly spent = new Map<Budget, number>();
  /** Drained nodes that should be out of the snapshot. Taking one out is slow, and only spread constraints can tell. */
  private retiring: ClusterNode[] = [];
  private reindexed = 0;
  /** The nodes not yet drained, as a set and in order. */
  private readonly open: Set<ClusterNode>;
  private readonly nodes: ClusterNode[];
  private readonly hints: ReadonlyMap<ClusterPod, ClusterNode>;
  private readonly sandbox: Sandbox;
  private readonly context: AutoscalingContext;

  /** `hints` are the last loop's destinations. */
  constructor(hints: ReadonlyMap<ClusterPod, ClusterNode>, sandbox: Sandbox, context: AutoscalingContext) {
    this.nodes = context.plane.cluster.nodes();
    this.open = new Set(this.nodes);
    this.hints = hints;
    this.sandbox = sandbox;
    this.context = context;
  }

  /** Why the node cannot be emptied, or undefined if it can. Only a success with `persist` leaves a trace. */
  attempt(node: ClusterNode, persist: boolean): NodeVerdict | undefined {
    const { sandbox, context } = this;
    const pods = node.pods.filter((pod) => needsNewHome(pod, context));
    const allowance = (budget: Budget): number => budget.disruptionsAllowed() - (this.spent.get(budget) ?? 0);
    for (const pod of pods) {
      const blocker = blockerOf(pod, allowance, context);
      if (blocker) return { ...this.about(pod, node), ...blocker };
    }

    const retires = context.settings.retiresDrainedNodes && this.reindexed < MOST_REINDEXED;
    const constraints = retires
      ? pods.flatMap(({ template }) => template.spreadConstraints.filter(noticesDomains))
      : [];
    if (constraints.length > 0) this.retireFor(constraints);
    const mark = sandbox.mark();
    if (constraints.some(({ nodeTaintsPolicy }) => nodeTaintsPolicy === "Honor")) {
      sandbox.updateNode(node, { taints: [...node.state.taints, TO_BE_DELETED] });
      this.reindexed += this.nodes.length;
    }
    const failure = this.rehome(pods, node);
    if (failure || !persist) sandbox.rollBack(mark);
    else this.commit(pods, node);
    return failure;
  }

  private about(pod: ClusterPod, node: ClusterNode): Pick<NodeVerdict, "node" | "pod" | "movedFrom"> {
    return { node: node.state.name, pod: pod.key, movedFrom: this.origins.get(pod)?.state.name };
  }

  private rehome(pods: readonly ClusterPod[], node: ClusterNode): NodeVerdict | undefined {
    const { sandbox } = this;
    const accepts = (other: ClusterNode): boolean => other !== node;
    for (const pod of pods.toReversed()) sandbox.lift(pod);
    for (const pod of pods) {
      const filtering = sandbox.filtering(pod);
      const hint = this.hints.get(pod);
      const hintHolds = hint && accepts(hint) && this.open.has(hint) && !hint.state.unschedulable;
      const home = hintHolds && filtering.passes(hint.slot) ? hint : sandbox.findNode(filtering, this.nodes, accepts);
      if (!home)
        return {
          ...this.about(pod, node),
          reason: "NoPlaceToMovePods",
          detail: this.objections(filtering, accepts),
          field: pod.source,
        };
      sandbox.place(pod, home);
    }
    return undefined;
  }

  private objections(filtering: Filtering, accepts: (node: ClusterNode) => boolean): string {
    const reasons = new Set<string>();
    let asked = 0;
    for (const node of this.nodes) {
      if (!accepts(node)) continue;
      for (const reason of filtering.statusOf(node.slot)?.reasons ?? []) reasons.add(reason);
      if (++asked === NODES_ASKED_WHY) break;
    }
    return [...reasons].join(", ");
  }

  private commit(pods: readonly ClusterPod[], node: ClusterNode): void {
    this.open.delete(node);
    this.nodes.splice(this.nodes.indexOf(node), 1);
    for (const pod of pods) {
      if (pod.node) this.destinations.set(pod, pod.node);
      if (!this.origins.has(pod)) this.origins.set(pod, node);
      for (const budget of this.context.plane.cluster.budgets.of(pod))
        this.spent.set(budget, (this.spent.get(budget) ?? 0) + 1);
    }
    if (!this.context.settings.retiresDrainedNodes) return;
    for (const pod of node.pods.toReversed()) this.sandbox.lift(pod);
    this.retiring.push(node);
  }

  /** Takes the drained nodes out if one of them is all that is left of a domain. */
  private retireFor(constraints: readonly SpreadConstraint[]): void {
    const { snapshot } = this.context.plane.cluster;
    const endsADomain = (key: string): boolean => {
      const { domainOf } = snapshot.topology(key);
      return [...new Set(this.retiring.map(({ slot }) => domainOf[slot]))].some(
        (domain) => !this.nodes.some((node) => domainOf[node.slot] === domain),
      );
    };
    if (![...new Set(constraints.map(({ topologyKey }) => topologyKey))].some(endsADomain)) return;
    for (const node of this.retiring) this.sandbox.removeNode(node);
    this.retiring = [];
    this.reindexed += this.nodes.length;
  }
}
