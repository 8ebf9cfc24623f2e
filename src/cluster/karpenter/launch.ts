// Turns claims into nodes. Follows scheduling/nodeclaimtemplate.go, and the kwok provider in its choice of an offer.
import { fieldOf } from "../../model/field.ts";
import { draw } from "../../model/hash.ts";
import { type KarpenterNodePool, NODE_POOL_LABEL, type NodeClaim } from "../../model/karpenter.ts";
import type { Labels } from "../../model/pod.ts";
import { type Amounts, amountsOf } from "../../model/quantity.ts";
import type { NodeState } from "../../model/timeline.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { makeNode } from "../state/make-nodes.ts";
import type { ClusterNode, Work } from "../state/pods-and-nodes.ts";
import { type InstanceType, type Offering, offeringsFor } from "./cloud/catalog.ts";
import { INITIALIZED, isWellKnown, REGISTERED } from "./labels.ts";
import type { KarpenterMoment } from "./moment.ts";
import type { PlannedClaim } from "./provisioning/planned-claim.ts";
import type { PoolTemplate } from "./provisioning/pool-template.ts";
import { allows, allowsAbsence, type Requirements, type ValueSet } from "./requirements.ts";

export interface Launch {
  claim: PlannedClaim;
  node: string;
  type: InstanceType;
  offering: Offering;
}

interface Machine {
  name: string;
  labels: Labels;
  capacity: Amounts;
  allocatable: Amounts;
  price: number | undefined;
}

/** Where any value will do, Karpenter makes up a number. */
function anyValue(set: ValueSet, seed: number): string | undefined {
  if (!set.complement) return [...set.values].sort((a, b) => draw(seed, a) - draw(seed, b))[0];
  if (isWellKnown(set.key) && allowsAbsence(set) && (set.atLeast ?? set.atMost) === undefined) return undefined;
  const numbers = Array.from({ length: set.values.size + 1 }, (_, i) => String((set.atLeast ?? 0) + i));
  return numbers.find((value) => allows(set, value));
}

function labelsOf(requirements: Requirements, type: InstanceType, offering: Offering, seed: number): Labels {
  const asked = [...requirements.values()].map((set) => [set.key, anyValue(set, seed)]);
  return {
    ...Object.fromEntries(asked.filter(([, value]) => value !== undefined)),
    ...type.labels,
    ...offering.labels,
  };
}

/** Its startup taints are taken to be gone at once. */
function nodeOf(machine: Machine, pool: KarpenterNodePool): ClusterNode {
  const { name, capacity, allocatable, price } = machine;
  const { metadata, spec } = pool.spec.template;
  const labels = { ...machine.labels, [HOSTNAME]: name, [REGISTERED]: "true", [INITIALIZED]: "true" };
  const source = fieldOf(pool, "spec", "template");
  const description = {
    name,
    labels,
    source,
    pool: null,
    taints: spec.taints ?? [],
    unschedulable: false,
    ready: true,
  };
  const node = makeNode(description, allocatable, { capacity, annotations: metadata?.annotations });
  node.state.price = price;
  return node;
}

function join(machine: Machine, pool: KarpenterNodePool, { cluster, managed }: KarpenterMoment): void {
  const node = nodeOf(machine, pool);
  cluster.addNode(node);
  managed.add(node, pool);
}

export function possibleNodes(pools: readonly PoolTemplate[]): NodeState[] {
  return pools.flatMap(({ name, object, requirements, types }) =>
    types
      .flatMap((type) => offeringsFor(type, requirements).map((offering) => ({ type, offering })))
      .map(({ type, offering }, seed) => {
        const labels = labelsOf(requirements, type, offering, seed);
        return nodeOf({ ...type, name, labels, price: offering.price }, object).state;
      }),
  );
}

/** DaemonSet pods tolerate a node that is still starting, so they are on it before any other. */
function* startDaemons({ cluster }: KarpenterMoment): Work {
  for (const owner of cluster.nodeWatchers) yield* owner.sync();
}

export function* launch(claims: readonly PlannedClaim[], moment: KarpenterMoment): Work<Launch[]> {
  if (claims.length === 0) return [];
  const { cluster, setup } = moment;
  const taken = new Set(cluster.firstStates.map(({ name }) => name));
  const numbers = new Map<string, number>();
  const launches = claims.map((claim): Launch => {
    const { pool, requirements } = claim;
    let number = (numbers.get(pool.name) ?? 0) + 1;
    while (taken.has(`${pool.name}-${number}`)) number++;
    numbers.set(pool.name, number);
    const name = `${pool.name}-${number}`;
    const seed = draw(cluster.seed, name);
    const type = setup.catalog.byPrice(claim.options, requirements)[0]!;
    const offerings = offeringsFor(type, requirements);
    const offering = offerings.sort((a, b) => a.price - b.price || draw(seed, a.zone) - draw(seed, b.zone))[0]!;
    const labels = labelsOf(requirements, type, offering, seed);
    join({ ...type, name, labels, price: offering.price }, pool.object, moment);
    return { claim, node: name, type, offering };
  });
  yield* startDaemons(moment);
  return launches;
}

/** Listed claims whose machines have been launched, and have not yet registered as nodes. */
export function* joinLaunched(claims: readonly NodeClaim[], moment: KarpenterMoment): Work {
  const { cluster, setup } = moment;
  const before = cluster.changes;
  for (const { metadata, status = {} } of claims) {
    const { name, labels = {}, deletionTimestamp } = metadata;
    const pool = setup.objects.get(labels[NODE_POOL_LABEL] ?? "");
    if (!pool || !status.allocatable || status.nodeName || deletionTimestamp || cluster.nodeNamed(name)) continue;
    const [allocatable, capacity] = [amountsOf(status.allocatable), amountsOf(status.capacity ?? status.allocatable)];
    join({ name, labels, allocatable, capacity, price: setup.catalog.priceOf(labels) }, pool, moment);
  }
  if (cluster.changes !== before) yield* startDaemons(moment);
}
