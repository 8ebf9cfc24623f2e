// LowNodeUtilization spreads pods and HighNodeUtilization packs them (pkg/framework/plugins/nodeutilization).
import { sumOf } from "../../model/collections.ts";
import type { Protection, Thresholds, Violation } from "../../model/descheduler.ts";
import { isTolerated } from "../../model/taint.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";
import { inEvictionOrder } from "./evictor.ts";
import { usageOf } from "./fits.ts";
import type { StrategyContext } from "./strategy.ts";

interface Load {
  node: ClusterNode;
  /** It falls as the node's pods are evicted. */
  usage: Map<string, number>;
}

interface Rebalancing {
  sources: Load[];
  destinations: Load[];
  /** How much of a resource a node is meant to hold. */
  capOf(load: Load, resource: string): number;
  /** Undefined once the source has given up enough. */
  violationOf(source: Load): Violation | undefined;
}

const BASIC_RESOURCES = ["cpu", "memory", "pods"];

function loadsOf({ pass }: StrategyContext): Load[] {
  return pass.nodes.map((node) => ({ node, usage: new Map(pass.fit.usageOn(node)) }));
}

function used({ usage }: Load, resource: string): number {
  return usage.get(resource) ?? 0;
}

function allocatable({ node }: Load, resource: string): number {
  return node.allocatable.get(resource) ?? 0;
}

function percentOf(load: Load, resource: string): number {
  return allocatable(load, resource) > 0 ? (used(load, resource) / allocatable(load, resource)) * 100 : 0;
}

function isWithin(load: Load, thresholds: Thresholds): boolean {
  return Object.entries(thresholds).every(([resource, threshold]) => percentOf(load, resource) <= threshold);
}

/** Millicores, bytes and pods are added up as they are, so memory decides. */
function sizeOf(load: Load): number {
  return sumOf(BASIC_RESOURCES, (resource) => used(load, resource));
}

/** Upstream gives up on a pod that has fewer tolerations than the node has taints. */
function toleratesAll({ template: { spec } }: ClusterPod, { node: { state } }: Load): boolean {
  const { tolerations = [] } = spec;
  return tolerations.length >= state.taints.length && state.taints.every((taint) => isTolerated(taint, tolerations));
}

function rebalance({ sources, destinations, capOf, violationOf }: Rebalancing, context: StrategyContext): void {
  const { thresholds = {}, evictableNamespaces, evictionLimits, evictionModes = [] } = context.args;
  const named = Object.keys(thresholds);
  const roomFor = (resource: string): number =>
    sumOf(destinations, (load) => capOf(load, resource) - used(load, resource));
  const room = new Map([...BASIC_RESOURCES, ...named].map((resource) => [resource, roomFor(resource)]));
  const wanted = destinations.map(({ node }) => node);
  const most = evictionLimits?.node ?? Number.POSITIVE_INFINITY;

  // A pod's size is never compared with the room, so the last one may overshoot.
  function objectionTo(pod: ClusterPod, evictions: number): Protection | undefined {
    if ([...room.values()].some((amount) => amount <= 0)) return { kind: "no-room" };
    if (evictions >= most) return { kind: "limit", setting: "evictionLimits.node", most };
    if (evictableNamespaces?.exclude?.includes(pod.template.namespace)) return { kind: "namespace" };
    if (evictionModes.length > 0 && !named.some((resource) => pod.template.requests.get(resource)))
      return { kind: "frees-nothing" };
    return destinations.some((load) => toleratesAll(pod, load)) ? undefined : { kind: "no-destination" };
  }

  for (const source of destinations.length > 0 ? sources : []) {
    let evictions = 0;
    for (const pod of inEvictionOrder(context.pass.podsOn(source.node))) {
      const violation = violationOf(source);
      if (!violation) break;
      const protection = context.evictor.protectionOf(pod) ?? objectionTo(pod, evictions);
      if (protection) context.spare(pod, violation, protection);
      if (protection || !context.evict(pod, violation, wanted)) continue;
      evictions++;
      for (const [resource, amount] of usageOf(pod)) {
        source.usage.set(resource, used(source, resource) - amount);
        if (room.has(resource)) room.set(resource, room.get(resource)! - amount);
      }
    }
  }
}

export function lowNodeUtilization(context: StrategyContext): void {
  const {
    thresholds = {},
    targetThresholds = {},
    useDeviationThresholds,
    numberOfNodes = 0,
    metricsUtilization,
  } = context.args;
  if (metricsUtilization) return;
  const loads = loadsOf(context);
  const aroundMean = (distances: Thresholds, sign: number): Thresholds =>
    Object.fromEntries(
      Object.entries(distances).map(([resource, distance]) => {
        const mean = sumOf(loads, (load) => percentOf(load, resource)) / loads.length;
        return [resource, Math.min(100, Math.max(0, mean + sign * distance))];
      }),
    );
  const low = useDeviationThresholds ? aroundMean(thresholds, -1) : thresholds;
  const high = useDeviationThresholds ? aroundMean(targetThresholds, 1) : targetThresholds;
  const destinations = loads.filter((load) => !load.node.state.unschedulable && isWithin(load, low));
  if (destinations.length <= numberOfNodes) return;

  const capOf = (load: Load, resource: string): number =>
    resource in high ? Math.trunc(high[resource]! * 0.01 * allocatable(load, resource)) : allocatable(load, resource);
  const violationOf = (load: Load): Violation | undefined => {
    const resource = [...Object.keys(high), ...BASIC_RESOURCES].find((name) => used(load, name) > capOf(load, name));
    if (resource === undefined) return undefined;
    return { kind: "overused", resource, percent: percentOf(load, resource), threshold: high[resource] ?? 100 };
  };
  const sources = loads
    .filter((load) => !isWithin(load, high) && !destinations.includes(load))
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  rebalance({ sources, destinations, capOf, violationOf }, context);
}

export function highNodeUtilization(context: StrategyContext): void {
  const { thresholds = {}, numberOfNodes = 0 } = context.args;
  const loads = loadsOf(context);
  const sources = loads.filter((load) => isWithin(load, thresholds)).sort((a, b) => sizeOf(a) - sizeOf(b));
  const destinations = loads.filter((load) => !isWithin(load, thresholds) && !load.node.state.unschedulable);
  if (sources.length > numberOfNodes)
    rebalance({ sources, destinations, capOf: allocatable, violationOf: () => ({ kind: "underused" }) }, context);
}
