// Generated names are long, and mostly alike. These are the parts that people read.
import { ensure } from "./collections.ts";
import { machineOf } from "./machine.ts";
import { bareName } from "./phrase.ts";
import type { NodeState, Timeline } from "./timeline.ts";

/** As long as the longest of EC2's, `ip-192-168-100-200`. */
const LONGEST_WHOLE = 18;
const SHORTEST_END = 8;

/** Ways to shorten a node's name, the best first. */
function shortenings({ name, labels }: Pick<NodeState, "name" | "labels">): string[] {
  if (name.length <= LONGEST_WHOLE) return [name];
  const host = name.replace(/(\.[a-z][\w-]*)+$/, "");
  // EC2's other kind of name is an instance's id, which has no parts.
  if (host.length <= LONGEST_WHOLE || /^i-[\da-f]+$/.test(host)) return [host, name];
  const parts = host.split("-");
  const ends = parts.slice(1).map((_, at) => parts.slice(-1 - at).join("-"));
  const { pool } = machineOf(labels);
  const inPool = pool && host.includes(pool) ? ends.filter((end) => pool.length + end.length < host.length - 4) : [];
  return [
    ...inPool.map((end) => `${pool}…${end}`),
    ...ends.filter((end) => end.length >= SHORTEST_END && end.length < host.length - 4).map((end) => `…${end}`),
    host,
    name,
  ];
}

/** By full name: the shortest form that no other node could have, such as `ip-10-0-3-17` or `general…x7k2`. */
export function shortNodeNames(nodes: readonly Pick<NodeState, "name" | "labels">[]): Map<string, string> {
  const options = new Map(nodes.map((node) => [node.name, new Set(shortenings(node))]));
  const uses = new Map<string, number>();
  for (const own of options.values()) for (const option of own) uses.set(option, (uses.get(option) ?? 0) + 1);
  return new Map([...options].map(([name, own]) => [name, [...own].find((option) => uses.get(option) === 1) ?? name]));
}

const known = new WeakMap<Timeline, Map<string, string>>();

export function shortNodeName(timeline: Timeline, name: string): string {
  return ensure(known, timeline, () => shortNodeNames(timeline.nodes)).get(name) ?? name;
}

/** Its workload's name, with its ordinal if it has one: a hash says nothing. */
export function podLabel({ pods, workloads }: Timeline, pod: number): string {
  const own = bareName(pods.name[pod]!);
  const { name } = workloads[pods.workload[pod]!]!;
  return /^-\d{1,4}$/.test(own.slice(name.length)) || (pods.startNode[pod]! < 0 && /-\d+$/.test(own)) ? own : name;
}
