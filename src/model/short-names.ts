// Generated names are long, and mostly alike. These are the parts that people read.
import { ensure, groupBy } from "./collections.ts";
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

const namesakes = new WeakMap<Timeline, Set<string>>();

/** The pods' own names that stand in several namespaces. */
function sharedNames({ pods, workloads }: Timeline): Set<string> {
  const twins = [...groupBy(workloads.keys(), (index) => workloads[index]!.name).values()];
  const suspects = new Set(twins.filter(({ length }) => length > 1).flat());
  const keys = new Set(suspects.size > 0 ? pods.name.filter((_, pod) => suspects.has(pods.workload[pod]!)) : []);
  return new Set([...groupBy(keys, bareName)].flatMap(([name, { length }]) => (length > 1 ? name : [])));
}

/** With its namespace only if another namespace has a pod of that name. `key` is `namespace/name`. */
export function podName(timeline: Timeline, key: string): string {
  return ensure(namesakes, timeline, () => sharedNames(timeline)).has(bareName(key)) ? key : bareName(key);
}

/** Its workload's name, with its ordinal if it has one: a hash says nothing. */
export function podLabel({ pods, workloads }: Timeline, pod: number): string {
  const own = bareName(pods.name[pod]!);
  const { name } = workloads[pods.workload[pod]!]!;
  return /^-\d{1,4}$/.test(own.slice(name.length)) || (pods.startNode[pod]! < 0 && /-\d+$/.test(own)) ? own : name;
}
