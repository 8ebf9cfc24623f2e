// A node that is yet to be launched: some pods, and the types that could still hold them. Follows scheduling/nodeclaim.go.
import { fieldOf, within } from "../../../model/field.ts";
import type { Amounts } from "../../../model/quantity.ts";
import { HOSTNAME } from "../../../model/well-known.ts";
import type { HostPort } from "../../../scheduler/pod.ts";
import type { ClusterPod } from "../../state/pods-and-nodes.ts";
import {
  type Catalog,
  type InstanceType,
  meetsRequirements,
  offeringsFor,
  shortOfMinValues,
} from "../cloud/catalog.ts";
import { isWellKnown } from "../labels.ts";
import { narrowed, oneOf, type Requirements } from "../requirements.ts";
import { addTo, type Narrowing, rulesOfPod } from "./narrowing.ts";
import type { Mismatch, PodError, UnmetDemand } from "./pod-error.ts";
import { type PoolTemplate, portsClash, summed, untolerated } from "./pool-template.ts";
import type { LabelRule, ProvisioningRequest } from "./request.ts";
import type { RoundTopology } from "./topology.ts";

function extreme(all: readonly Amounts[], pick: typeof Math.max): Amounts {
  const names = new Set(all.flatMap((amounts) => [...amounts.keys()]));
  return new Map([...names].map((name) => [name, pick(...all.map((amounts) => amounts.get(name) ?? 0))]));
}

export class PlannedClaim {
  readonly number: number;
  readonly pool: PoolTemplate;
  /** The pool's types that its limits left. */
  readonly withinLimits: readonly InstanceType[];
  readonly pods: ClusterPod[] = [];
  /** What its pods added to the pool's requirements, in order. */
  readonly rules: LabelRule[] = [];
  requirements: Requirements;
  options: readonly InstanceType[];
  requests: Amounts = new Map();
  hostPorts: readonly HostPort[] = [];
  /** For a replacement, the price that it has to beat. */
  cheaperThan: number | undefined;
  readonly catalog: Catalog;

  constructor(number: number, pool: PoolTemplate, options: readonly InstanceType[], catalog: Catalog) {
    this.number = number;
    this.pool = pool;
    this.catalog = catalog;
    this.options = this.withinLimits = options;
    const hostname = `hostname-placeholder-${String(number + 1).padStart(4, "0")}`;
    this.requirements = narrowed(pool.requirements, [oneOf(HOSTNAME, [hostname])]);
  }

  add(request: ProvisioningRequest, topology: RoundTopology, lowersMinValues = false): Mismatch | undefined {
    const { object, taints } = this.pool;
    const barring = untolerated(taints, request.needs.tolerations);
    if (barring[0]) {
      const field = fieldOf(object, "spec", "template", "spec", "taints", taints.indexOf(barring[0]));
      return { forGood: true, error: () => ({ kind: "taints", taints: barring, field }) };
    }
    const accept = (narrowing: Narrowing): Mismatch | undefined => this.accept(request, narrowing, lowersMinValues);
    const mismatch = addTo({ requirements: this.requirements, mayLack: isWellKnown, accept }, request, topology);
    if (!mismatch) topology.record(request, taints, this.requirements);
    return mismatch;
  }

  /** The options on which the pod's host ports are free. */
  private portsFreeOn(hostPorts: readonly HostPort[]): readonly InstanceType[] {
    if (hostPorts.length === 0) return this.options;
    if (portsClash(this.hostPorts, hostPorts)) return [];
    return this.options.filter((type) => !portsClash(this.pool.overheadOn(type).hostPorts, hostPorts));
  }

  private accept(request: ProvisioningRequest, narrowing: Narrowing, lowersMinValues: boolean): Mismatch | undefined {
    const { pod, needs } = request;
    const requests = summed([this.requests, needs.requests]);
    const roomy = this.pool.holding(this.portsFreeOn(needs.hostPorts), requests);
    let { requirements } = narrowing;
    const prices = requirements === this.requirements ? undefined : this.catalog.cheapest(requirements);
    const options = prices ? roomy.filter(({ index }) => prices[index]! < Infinity) : roomy;
    // Upstream finds no shortfall among no types at all.
    const short = shortOfMinValues(options, options.length > 0 ? requirements : new Map());
    if (options.length === 0 || (short.size > 0 && !lowersMinValues))
      return {
        forGood: roomy.length === 0 || !narrowing.chosen,
        error: () => this.errorOf(request, narrowing.requirements, [...short.keys()]),
      };
    for (const [key, minValues] of short)
      requirements = new Map(requirements).set(key, { ...requirements.get(key)!, minValues });
    if (prices || this.pods.length === 0) this.rules.push(...rulesOfPod(request), ...narrowing.rules);
    this.pods.push(pod);
    this.requirements = requirements;
    this.options = options;
    this.requests = requests;
    if (needs.hostPorts.length > 0) this.hostPorts = [...this.hostPorts, ...needs.hostPorts];
    return undefined;
  }

  /** Only asked of a claim that has no pod yet. */
  private errorOf({ pod, needs }: ProvisioningRequest, requirements: Requirements, keys: readonly string[]): PodError {
    const { pool } = this;
    const types = this.portsFreeOn(needs.hostPorts);
    const overheads = [...new Set(types.map((type) => pool.overheadOn(type).requests))];
    const totals = [...overheads, ...(types.length > 0 ? [] : [new Map()])].map((each) =>
      summed([each, needs.requests]),
    );
    const demand: UnmetDemand = { requirements, least: extreme(totals, Math.min), most: extreme(totals, Math.max) };
    if (keys.length > 0)
      return {
        kind: "min-values",
        keys,
        demand,
        field: pool.rules.find(({ set }) => set.key === keys[0] && set.minValues)?.field,
      };
    const roomy = new Set(pool.holding(types, needs.requests));
    const tests = types.map((type) => {
      const offering = offeringsFor(type, requirements).length > 0;
      return { requirements: meetsRequirements(type, requirements), resources: offering && roomy.has(type), offering };
    });
    return {
      kind: "no-instance-type",
      tests,
      demand,
      field: roomy.size === 0 ? within(pod.source, "containers") : pod.source,
    };
  }
}
