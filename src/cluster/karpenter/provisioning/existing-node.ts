// A node that is there already, as one round sees it. Follows scheduling/existingnode.go.
import type { Taint } from "../../../model/pod.ts";
import type { Amounts } from "../../../model/quantity.ts";
import { HOSTNAME } from "../../../model/well-known.ts";
import { handlesOf } from "../../../scheduler/plugins/volumes/limits.ts";
import type { HostPort } from "../../../scheduler/pod.ts";
import type { Snapshot } from "../../../scheduler/snapshot/snapshot.ts";
import type { ClusterNode, ClusterPod } from "../../state/pods-and-nodes.ts";
import { conflictOf, NO_KEY, narrowed, oneOf, type Requirements, requirementsOfLabels } from "../requirements.ts";
import { addTo, type Narrowing } from "./narrowing.ts";
import { type Daemon, portsClash, summed, toleratedByDaemon, untolerated } from "./pool-template.ts";
import type { ProvisioningRequest } from "./request.ts";
import type { RoundTopology } from "./topology.ts";

export function isDaemonPod({ owner }: ClusterPod): boolean {
  return owner.record.kind === "DaemonSet";
}

/** What the node has to offer before a round begins. Many simulations read it, and none changes it. */
export class NodeView {
  readonly node: ClusterNode;
  readonly initialized: boolean;
  /** Less those that will go once it is initialized. */
  readonly taints: readonly Taint[];
  private readonly snapshot: Snapshot;
  private readonly daemons: readonly Daemon[];
  private left: Amounts | undefined;

  constructor(
    node: ClusterNode,
    startupTaints: readonly Taint[] | undefined,
    snapshot: Snapshot,
    daemons: readonly Daemon[],
  ) {
    this.node = node;
    this.initialized = !startupTaints;
    this.taints = startupTaints
      ? node.state.taints.filter((taint) => !startupTaints.includes(taint))
      : node.state.taints;
    this.snapshot = snapshot;
    this.daemons = daemons;
  }

  requirements(): Requirements {
    const { name, labels } = this.node.state;
    const own = requirementsOfLabels(labels);
    return own.has(HOSTNAME) ? own : narrowed(own, [oneOf(HOSTNAME, [name])]);
  }

  holds(requests: Amounts): boolean {
    for (const [resource, amount] of requests) if (amount > this.unrequested(resource)) return false;
    this.left ??= this.room();
    for (const [resource, left] of this.left) if (left < (requests.get(resource) ?? 0)) return false;
    return true;
  }

  /** Whether it can attach the volumes of these pods too. */
  attaches(pods: readonly ClusterPod[]): boolean {
    const { node, snapshot } = this;
    return [...(node.volumeLimits ?? [])].every(
      ([driver, { count }]) => handlesOf([...node.pods, ...pods], driver, snapshot).size <= count,
    );
  }

  private unrequested(resource: string): number {
    const { allocatable, requested } = this.snapshot.resource(resource);
    return allocatable[this.node.slot]! - requested[this.node.slot]!;
  }

  /** Room is held back for the DaemonSets that suit the node and are not on it yet. */
  private room(): Amounts {
    const running = this.node.pods.filter(isDaemonPod);
    const expected = this.daemons.filter(
      (daemon) =>
        // One that is inferred from its pods does not show its own node affinity.
        (daemon.owner.record.source || running.some(({ owner }) => owner === daemon.owner)) &&
        toleratedByDaemon(this.taints, daemon) &&
        !conflictOf(this.requirements(), daemon.needs.strict, NO_KEY),
    );
    const wanted = summed(expected.map(({ needs }) => needs.requests));
    const taken = summed(running.map(({ template }) => template.requests)).set("pods", running.length);
    const heldBack = (name: string): number => Math.max(0, (wanted.get(name) ?? 0) - (taken.get(name) ?? 0));
    return new Map([...this.node.allocatable.keys()].map((name) => [name, this.unrequested(name) - heldBack(name)]));
  }
}

/** The pods that one round would add to a node. */
export class ExistingNode {
  readonly view: NodeView;
  readonly pods: ClusterPod[] = [];
  private requirements: Requirements;
  private requests: Amounts = new Map();
  private readonly hostPorts: HostPort[] = [];

  constructor(view: NodeView) {
    this.view = view;
    this.requirements = view.requirements();
  }

  add(request: ProvisioningRequest, topology: RoundTopology): "added" | "not now" | "never" {
    const { pod, needs } = request;
    const { node, taints } = this.view;
    const requests = this.pods.length > 0 ? summed([this.requests, needs.requests]) : needs.requests;
    const takes = (ports: readonly HostPort[]): boolean => portsClash(ports, needs.hostPorts);
    if (!this.view.holds(requests) || untolerated(taints, needs.tolerations).length > 0) return "never";
    if (
      needs.hostPorts.length > 0 &&
      (takes(this.hostPorts) || node.pods.some(({ template }) => takes(template.hostPorts)))
    )
      return "never";
    if (pod.template.claims.length > 0 && !this.view.attaches([...this.pods, pod])) return "not now";
    const accept = ({ requirements }: Narrowing): undefined => {
      this.requirements = requirements;
    };
    const mismatch = addTo({ requirements: this.requirements, mayLack: NO_KEY, accept }, request, topology);
    if (mismatch) return mismatch.forGood ? "never" : "not now";
    this.pods.push(pod);
    this.requests = requests;
    this.hostPorts.push(...needs.hostPorts);
    topology.record(request, taints, this.requirements);
    return "added";
  }
}
