// One round of Karpenter's own scheduling, which changes nothing. Follows scheduling/scheduler.go and queue.go.
import { ensure } from "../../../model/collections.ts";
import { fieldOf } from "../../../model/field.ts";
import { NODE_POOL_LABEL } from "../../../model/karpenter.ts";
import type { Amounts } from "../../../model/quantity.ts";
import type { NodeInfo } from "../../../scheduler/node.ts";
import type { Cluster } from "../../state/cluster.ts";
import type { ClusterNode, ClusterPod, Work } from "../../state/pods-and-nodes.ts";
import { type InstanceType, shortOfMinValues } from "../cloud/catalog.ts";
import { identityOf } from "../requirements.ts";
import { ExistingNode, type NodeView } from "./existing-node.ts";
import { PlannedClaim } from "./planned-claim.ts";
import type { PodError } from "./pod-error.ts";
import type { PodNeeds } from "./pod-needs.ts";
import type { PoolTemplate } from "./pool-template.ts";
import type { ProvisioningRequest } from "./request.ts";
import type { Pools, Setup } from "./setup.ts";
import { RoundTopology } from "./topology.ts";
import { volumePlaces } from "./volumes.ts";

const MOST_OPTIONS = 600;
const PODS_A_PAUSE = 32;

export interface RoundInput {
  cluster: Cluster;
  setup: Setup;
  pools: Pools;
  /** The nodes that stay, in the order in which they are tried. */
  nodes: readonly NodeView[];
  /** The others. */
  leaving: ReadonlySet<NodeInfo>;
  pods: readonly ClusterPod[];
  /** Whether the pod may not be moved to the node, whatever its room. */
  bars?(pod: ClusterPod, node: ClusterNode): boolean;
}

export interface Solution {
  /** Each with its options cheapest first. */
  claims: PlannedClaim[];
  existing: ExistingNode[];
  /** The errors of a pod's last attempt, one for each pool. */
  failed: Map<ClusterPod, () => PodError[]>;
}

/** The nodes and claims that have turned such a pod down for good, by position and by number. */
interface Closed {
  nodes: Uint8Array;
  firstOpenNode: number;
  claims: boolean[];
}

function largestFirst(a: ProvisioningRequest, b: ProvisioningRequest): number {
  const more = (resource: string): number =>
    (b.needs.requests.get(resource) ?? 0) - (a.needs.requests.get(resource) ?? 0);
  return more("cpu") || more("memory") || a.pod.createdAt - b.pod.createdAt || a.pod.index - b.pod.index;
}

class Round {
  /** Fewest pods first. */
  readonly claims: PlannedClaim[] = [];
  readonly existing = new Map<NodeView, ExistingNode>();
  private readonly input: RoundInput;
  private readonly topology: RoundTopology;
  private readonly remaining = new Map<PoolTemplate, Map<string, number>>();
  /** For the pods just tried, which are all alike, at each stage of relaxing. */
  private closed = new Map<PodNeeds, Closed>();
  private closedTo = "";

  constructor(input: RoundInput, requests: readonly ProvisioningRequest[]) {
    this.input = input;
    this.topology = new RoundTopology(input.cluster, input.pools, requests, (node) => !input.leaving.has(node));
  }

  /** Relaxes the pod until it has a place. Gives its errors if it never has. */
  place(request: ProvisioningRequest): (() => PodError[]) | undefined {
    const volumes = request.volumes.map(({ requirements }) => [...requirements.values()].map(identityOf));
    const identity = `${this.topology.identityOf(request)} ${JSON.stringify(volumes)}`;
    if (identity !== this.closedTo || !this.closed.has(request.needs))
      [this.closed, this.closedTo] = [new Map(), identity];
    let errors: (() => PodError[]) | undefined;
    for (let needs: PodNeeds | undefined = request.needs; needs; needs = needs.relaxed()) {
      const relaxed = { ...request, needs };
      const nodes = this.input.nodes.length;
      const closed = ensure(this.closed, needs, () => ({ nodes: new Uint8Array(nodes), firstOpenNode: 0, claims: [] }));
      if (this.addToNode(relaxed, closed) || this.addToClaim(relaxed, closed)) return undefined;
      errors = this.addToNewClaim(relaxed);
      if (!errors) return undefined;
    }
    return errors;
  }

  private addToNode(request: ProvisioningRequest, closed: Closed): boolean {
    const { nodes, bars } = this.input;
    while (closed.nodes[closed.firstOpenNode]) closed.firstOpenNode++;
    for (let at = closed.firstOpenNode; at < nodes.length; at++) {
      const view = nodes[at]!;
      if (closed.nodes[at] || bars?.(request.pod, view.node)) continue;
      const answer = view.holds(request.needs.requests)
        ? ensure(this.existing, view, () => new ExistingNode(view)).add(request, this.topology)
        : "never";
      if (answer === "added") return true;
      if (answer === "never") closed.nodes[at] = 1;
    }
    return false;
  }

  private addToClaim(request: ProvisioningRequest, closed: Closed): boolean {
    const { claims } = this;
    while (closed.claims.length < claims.length) closed.claims.push(false);
    for (let at = 0; at < claims.length; at++) {
      const claim = claims[at]!;
      if (closed.claims[claim.number]) continue;
      const mismatch = claim.add(request, this.topology);
      if (mismatch) {
        closed.claims[claim.number] = mismatch.forGood;
        continue;
      }
      claims.splice(at, 1);
      claims.splice(this.firstWith(claim.pods.length), 0, claim);
      return true;
    }
    return false;
  }

  /** The position of the first claim that has at least so many pods. */
  private firstWith(pods: number): number {
    let [low, high] = [0, this.claims.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.claims[middle]!.pods.length < pods) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private addToNewClaim(request: ProvisioningRequest): (() => PodError[]) | undefined {
    const { pools, setup } = this.input;
    const errors: (() => PodError)[] = [];
    for (const pool of pools.templates) {
      if (pool.types.length === 0) continue;
      const remaining = this.remainingOf(pool);
      const types = withinLimits(pool.types, remaining);
      if (remaining.get("nodes") === 0 || types.length === 0) {
        const kind = remaining.get("nodes") === 0 ? "node-limit" : "limits";
        errors.push(() => ({ kind, pool: pool.name, field: fieldOf(pool.object, "spec", "limits") }));
        continue;
      }
      const claim = new PlannedClaim(this.claims.length, pool, types, setup.catalog);
      const mismatch = claim.add(request, this.topology, !setup.strictMinValues);
      if (mismatch) {
        errors.push(() => ({ ...mismatch.error(), pool: pool.name }));
        continue;
      }
      this.claims.splice(this.firstWith(2), 0, claim);
      // It is charged as the largest type that it might become, and nothing is given back in this round.
      for (const [name, left] of remaining)
        remaining.set(
          name,
          left - claim.options.reduce((most, { capacity }) => Math.max(most, capacity.get(name) ?? 0), 0),
        );
      return undefined;
    }
    const [first] = pools.templates;
    const none: PodError = first
      ? { kind: "no-types", field: fieldOf(first.object, "spec", "template", "spec", "requirements") }
      : { kind: "no-pools" };
    return () => (errors.length > 0 ? errors.map((error) => error()) : [none]);
  }

  private remainingOf(pool: PoolTemplate): Map<string, number> {
    return ensure(this.remaining, pool, () => {
      const remaining = new Map(pool.limits);
      for (const { node } of remaining.size > 0 ? this.input.nodes : [])
        if (node.state.labels[NODE_POOL_LABEL] === pool.name)
          for (const [name, left] of remaining)
            remaining.set(name, left - (name === "nodes" ? 1 : (node.capacity.get(name) ?? 0)));
      return remaining;
    });
  }
}

function withinLimits(types: readonly InstanceType[], remaining: Amounts): readonly InstanceType[] {
  let left = types;
  for (const [name, most] of remaining) left = left.filter(({ capacity }) => (capacity.get(name) ?? 0) <= most);
  return left;
}

export function* solve(input: RoundInput): Work<Solution> {
  const { cluster, setup } = input;
  const queue = input.pods
    .map(
      (pod): ProvisioningRequest => ({
        pod,
        needs: setup.needsOf(pod.template),
        volumes: volumePlaces(pod, cluster.snapshot),
      }),
    )
    .sort(largestFirst);
  const round = new Round(input, queue);
  const failed: Solution["failed"] = new Map();
  // A pod that fails goes to the back, until the whole queue has come round with none placed.
  const failedAtLength = new Map<ProvisioningRequest, number>();
  for (let next = 0; next < queue.length && failedAtLength.get(queue[next]!) !== queue.length - next; next++) {
    const request = queue[next]!;
    const { pod } = request;
    const errors = pod.template.spec.resourceClaims?.length
      ? (): PodError[] => [{ kind: "devices", field: pod.source }]
      : round.place(request);
    if (errors) {
      failed.set(pod, errors);
      failedAtLength.set(request, queue.push(request) - next - 1);
    } else failed.delete(pod);
    if (next % PODS_A_PAUSE === 0) yield;
  }

  const claims = round.claims
    .sort((a, b) => a.number - b.number)
    .filter((claim) => {
      const { requirements, requests } = claim;
      claim.options = setup.catalog.byPrice(claim.options, requirements).slice(0, MOST_OPTIONS);
      const keys = setup.strictMinValues ? [...shortOfMinValues(claim.options, requirements).keys()] : [];
      const demand = { requirements, least: requests, most: requests };
      if (keys.length > 0)
        for (const pod of claim.pods)
          failed.set(pod, () => [{ kind: "min-values", keys, demand, pool: claim.pool.name }]);
      return keys.length === 0;
    });
  return { claims, failed, existing: [...round.existing.values()].filter(({ pods }) => pods.length > 0) };
}
