// Follows cluster-autoscaler/estimator/binpacking_estimator.go.
import { HOSTNAME } from "../../model/well-known.ts";
import type { Filtering } from "../../scheduler/filtering.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";
import type { AutoscalingContext } from "./groups.ts";
import type { EquivalentPods } from "./pending.ts";
import type { Sandbox } from "./sandbox.ts";
import { imagineNode, placeOverhead, type Template } from "./template.ts";

/** One way to grow. */
export interface Option {
  template: Template;
  nodeCount: number;
  /** The pods that those nodes would take. */
  pods: ClusterPod[];
}

const MANY_NODES = 300;

function spreadsByHostname({ template }: ClusterPod): boolean {
  return template.spreadConstraints.some(
    ({ topologyKey, whenUnsatisfiable }) => topologyKey === HOSTNAME && whenUnsatisfiable !== "ScheduleAnyway",
  );
}

function sizeOn({ allocatable }: ClusterNode, [{ template }]: EquivalentPods): number {
  const share = (resource: string): number =>
    (template.requests.get(resource) ?? 0) / (allocatable.get(resource) || Number.POSITIVE_INFINITY);
  return share("cpu") + share("memory");
}

/** The binpacking estimate: how many nodes of the template, at most `limit`, the pods would fill. */
export function estimate(
  template: Template,
  sets: readonly EquivalentPods[],
  limit: number,
  sandbox: Sandbox,
  context: AutoscalingContext,
): Option {
  const real = context.plane.cluster.nodes();
  const mark = sandbox.mark();
  const imagined: ClusterNode[] = [];
  const opened: ClusterNode[] = [];
  const used = new Set<ClusterNode>();
  const pods: ClusterPod[] = [];
  // Each change of nodes makes the snapshot rebuild its indices, so they are added ahead, in growing batches. Only
  // hostname spread could notice a node that is not open yet, and only if every other node has a replica.
  const addsAhead = real.length > MANY_NODES || !sets.some(([pod]) => spreadsByHostname(pod));

  function open(): ClusterNode {
    if (opened.length === imagined.length) {
      const wanted = Math.min(limit, addsAhead ? opened.length * 4 + 1 : opened.length + 1);
      while (imagined.length < wanted) imagined.push(imagineNode(template, imagined.length, sandbox, context));
    }
    const node = imagined[opened.length]!;
    placeOverhead(template, node, sandbox);
    opened.push(node);
    return node;
  }

  function despiteSkew(pod: ClusterPod, filtering: Filtering, newest: ClusterNode): ClusterNode | undefined {
    if (!context.settings.retriesHostnameSpread || !spreadsByHostname(pod)) return undefined;
    if (filtering.statusOf(newest.slot)?.plugin !== "PodTopologySpread") return undefined;
    return sandbox.findNode(filtering, [...real, ...opened]);
  }

  function newestOrNext(pod: ClusterPod): ClusterNode | undefined {
    const newest = opened.at(-1);
    if (newest) {
      const filtering = sandbox.filtering(pod);
      const found = filtering.passes(newest.slot) ? newest : despiteSkew(pod, filtering, newest);
      if (found || !used.has(newest)) return found;
    }
    if (opened.length >= limit) return undefined;
    const next = open();
    return sandbox.filtering(pod).passes(next.slot) ? next : undefined;
  }

  /** Places pods until one finds no node, and returns those left. */
  function fill(
    waiting: readonly ClusterPod[],
    nodeFor: (pod: ClusterPod) => ClusterNode | undefined,
  ): readonly ClusterPod[] {
    for (const [at, pod] of waiting.entries()) {
      const node = nodeFor(pod);
      if (!node) return waiting.slice(at);
      sandbox.place(pod, node);
      used.add(node);
      pods.push(pod);
    }
    return [];
  }

  for (const set of sets.toSorted((a, b) => sizeOn(template.node, b) - sizeOn(template.node, a)))
    fill(
      fill(set, (pod) => sandbox.findNode(sandbox.filtering(pod), opened)),
      newestOrNext,
    );
  sandbox.rollBack(mark);
  return { template, pods, nodeCount: opened.filter((node) => used.has(node)).length };
}
