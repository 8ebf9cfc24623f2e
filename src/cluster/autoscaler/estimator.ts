import { HOSTNAME } from "../../model/well-known.ts";
import type { Filtering } from "../../scheduler/filtering.ts";
import type { Node, Pod } from "../state.ts";
import type { Context } from "./groups.ts";
import type { PodSet } from "./pending.ts";
import type { Sandbox } from "./sandbox.ts";
import { imagineNode, placeOverhead, type Template } from "./template.ts";

/** One way to grow. */
export interface Option {
  template: Template;
  nodeCount: number;
  /** The pods that those nodes would take. */
  pods: Pod[];
}

const MANY_NODES = 300;

function spreadsByHostname({ template }: Pod): boolean {
  return template.spreadConstraints.some(
    ({ topologyKey, whenUnsatisfiable }) => topologyKey === HOSTNAME && whenUnsatisfiable !== "ScheduleAnyway",
  );
}

function sizeOn({ allocatable }: Node, [{ template }]: PodSet): number {
  const share = (resource: string): number =>
    (template.requests.get(resource) ?? 0) / (allocatable.get(resource) || Number.POSITIVE_INFINITY);
  return share("cpu") + share("memory");
}

/** The binpacking estimate: how many nodes of the template, at most `limit`, the pods would fill. */
export function estimate(
  template: Template,
  sets: readonly PodSet[],
  limit: number,
  sandbox: Sandbox,
  context: Context,
): Option {
  const real = context.plane.cluster.nodes();
  const mark = sandbox.mark();
  const imagined: Node[] = [];
  const opened: Node[] = [];
  const used = new Set<Node>();
  const pods: Pod[] = [];
  // Each change of nodes makes the snapshot rebuild its indices, so they are added ahead, in growing batches. Only
  // hostname spread could notice a node that is not open yet, and only if every other node has a replica.
  const addsAhead = real.length > MANY_NODES || !sets.some(([pod]) => spreadsByHostname(pod));

  function open(): Node {
    if (opened.length === imagined.length) {
      const wanted = Math.min(limit, addsAhead ? opened.length * 4 + 1 : opened.length + 1);
      while (imagined.length < wanted) imagined.push(imagineNode(template, imagined.length, sandbox, context));
    }
    const node = imagined[opened.length]!;
    placeOverhead(template, node, sandbox);
    opened.push(node);
    return node;
  }

  function despiteSkew(pod: Pod, filtering: Filtering, newest: Node): Node | undefined {
    if (!context.settings.retriesHostnameSpread || !spreadsByHostname(pod)) return undefined;
    if (filtering.statusOf(newest.slot)?.plugin !== "PodTopologySpread") return undefined;
    return sandbox.findNode(filtering, [...real, ...opened]);
  }

  function newestOrNext(pod: Pod): Node | undefined {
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
  function fill(waiting: readonly Pod[], nodeFor: (pod: Pod) => Node | undefined): readonly Pod[] {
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
