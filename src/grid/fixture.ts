// Runs for the grid's tests, written out pod by pod.

import { packEvents } from "../model/events.ts";
import type { Explanation, NodeExplanation } from "../model/explanation.ts";
import { frameAt } from "../model/frame.ts";
import type { RejectionCause } from "../model/rejection.ts";
import type { NodeState, Timeline, TimelineEvent } from "../model/timeline.ts";
import { ZONE } from "../model/well-known.ts";
import type { GridView } from "./view.ts";

const GIB = 2 ** 30;

/** `node-1`, `node-2` and so on, dealt to zones a, b and c. */
export function nodesOf(count: number, changes: Record<number, Partial<NodeState>> = {}): NodeState[] {
  return Array.from({ length: count }, (_, index) => ({
    name: `node-${index + 1}`,
    pool: null,
    labels: { [ZONE]: "abc"[index % 3]! },
    taints: [],
    unschedulable: false,
    ready: true,
    cpu: 4000,
    memory: 16 * GIB,
    pods: 110,
    source: { object: `Node/node-${index + 1}`, path: [] },
    ...changes[index],
  }));
}

export interface FixturePlacement {
  /** `web-0` belongs to the workload `web`. */
  name: string;
  /** Without it the pod stays Pending. */
  node?: number;
  revision?: number;
}

/** One decision a pod, each asking for 500m and 1Gi, and then the other events. */
export function timelineOf(nodes: NodeState[], pods: FixturePlacement[], after: TimelineEvent[] = []): Timeline {
  const owners = pods.map(({ name }) => name.replace(/-\d+$/, ""));
  const workloads = new Map([...new Set(owners)].map((name, index) => [name, index]));
  const decisions = pods.map(({ node }, pod): TimelineEvent => {
    const attempt = { time: 0, pod, decision: pod };
    return node === undefined ? { kind: "unschedulable", ...attempt } : { kind: "bound", node, ...attempt };
  });
  const events = [...decisions, ...after];
  return {
    scheduler: "1.34",
    seed: 1,
    nodes,
    startNodes: nodes.length - after.filter(({ kind }) => kind === "node-added").length,
    nodeChanges: [],
    volumeWaits: [],
    workloads: [...workloads.keys()].map((name) => ({ kind: "Deployment", namespace: "default", name })),
    pods: {
      name: pods.map(({ name }) => `default/${name}`),
      workload: Int32Array.from(owners, (name) => workloads.get(name) ?? 0),
      revision: Int32Array.from(pods, ({ revision = 1 }) => revision),
      cpu: new Float64Array(pods.length).fill(500),
      memory: new Float64Array(pods.length).fill(GIB),
      startNode: new Int32Array(pods.length).fill(-1),
      startCondition: new Uint8Array(pods.length),
    },
    events: packEvents(events),
    decisionEvents: Int32Array.from(pods.keys()),
    playedSteps: [
      { title: "First placement", start: 0, end: events.length, stuck: [], notes: [], desired: new Int32Array() },
    ],
    duration: 0,
  };
}

export function replicas(
  workload: string,
  count: number,
  nodeOf: (replica: number) => number | undefined,
): FixturePlacement[] {
  return Array.from({ length: count }, (_, replica) => ({ name: `${workload}-${replica}`, node: nodeOf(replica) }));
}

/** For each node in turn: its total, the cause that rejects it, or null if it was not sampled. The first best wins. */
export function explanationOf(pod: string, results: (number | RejectionCause | null)[]): Explanation {
  const nodes = results.map(
    (result, index): NodeExplanation => ({
      name: `node-${index + 1}`,
      rejections:
        result && typeof result === "object" ? [{ plugin: "Filter", reason: result.kind, cause: result }] : [],
      sampled: result !== null,
      scores: {},
      total: typeof result === "number" ? result : null,
    }),
  );
  const best = Math.max(...nodes.flatMap(({ total }) => total ?? []));
  const [node = null, ...tiedWith] = nodes.filter(({ total }) => total === best).map(({ name }) => name);
  const basis = node === null ? "no-fit" : "scored";
  return {
    decision: 0,
    pod: `default/${pod}`,
    node,
    basis,
    tiedWith,
    tieBreak: "seed",
    maxScore: 100,
    plugins: [],
    nodes,
  };
}

export function viewOf(timeline: Timeline, view: Partial<GridView> = {}): GridView {
  return { timeline, frame: frameAt(timeline), ...view };
}
