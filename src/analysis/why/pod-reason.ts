// One pod's cause in a sentence, and the nodes by reason.
import type { PodState } from "../../cluster/results/cluster-state.ts";
import { clausesOf } from "../../manifest/intake/failed-scheduling.ts";
import { decisionAnew, type Explanation } from "../../model/explanation.ts";
import { keyOf, ofKind } from "../../model/objects.ts";
import { bareName, listOf, plural } from "../../model/phrase.ts";
import { plainReason, shortReason } from "../../model/rejection-words.ts";
import type { Subject } from "../run/rerun.ts";
import { closestNode, lackOf } from "./closest.ts";
import { groupRejections, rankNodes } from "./ranking.ts";
import { verdictOf } from "./verdict.ts";

export interface NodesByReason {
  /** In plain words. */
  reason: string;
  /** The plugin that rules them out. Null for the nodes that fit. */
  plugin: string | null;
  nodes: string[];
}

export interface PodReason {
  /** `namespace/name`. */
  pod: string;
  node: string | null;
  sentence: string;
  /** The commonest reason first. A node with several reasons is under each. */
  nodes: NodesByReason[];
  /** What the cluster's own scheduler last said of it, and each clause of that in plain words. */
  observed: { message: string; clauses: string[] } | null;
}

function nodesOf(explanation: Explanation): NodesByReason[] {
  const rejected = groupRejections(explanation).map(({ plugin, cause, nodes }) => ({
    reason: plainReason(cause),
    plugin,
    nodes,
  }));
  const ranked = rankNodes(explanation).map(({ name }) => name);
  const fitting =
    ranked.length > 0
      ? ranked
      : explanation.nodes.flatMap(({ name, sampled, rejections }) => (sampled && rejections.length === 0 ? name : []));
  return [...(fitting.length > 0 ? [{ reason: "it fits there", plugin: null, nodes: fitting }] : []), ...rejected];
}

function pendingSentence(explanation: Explanation, simulation: Subject["simulation"]): string {
  const groups = groupRejections(explanation);
  if (groups.length === 0) return verdictOf(explanation);
  const where = ({ length }: readonly string[]): string =>
    length === explanation.nodes.length ? "on every node" : `on ${plural(length, "node")}`;
  const reasons = groups.map(({ cause, nodes }) => `${shortReason(cause)} ${where(nodes)}`);
  const closest = closestNode(simulation, explanation);
  const nearest = closest?.shortfalls.length ? ` The closest, ${closest.node}, ${lackOf(closest)}.` : "";
  return `${bareName(explanation.pod)} is Pending, since no node fits: ${listOf(reasons, 3)}.${nearest}`;
}

export function podReason({ manifest, simulation }: Subject, { key: pod, node, index, template }: PodState): PodReason {
  const name = bareName(pod);
  const listed = ofKind(manifest.objects, "Pod").find((object) => keyOf(object) === pod);
  const message = listed?.status?.conditions?.find(({ type }) => type === "PodScheduled")?.message;
  const observed = message ? { message, clauses: clausesOf(message).map(({ meaning }) => meaning) } : null;
  const told = (sentence: string, at = node): PodReason => ({ pod, node: at, sentence, nodes: [], observed });

  const { forbidden = [], oneNamespace = [] } = ofKind(manifest.objects, "IncompleteDump")[0]?.spec ?? {};
  if ([...forbidden, ...oneNamespace].some((resource) => resource === "nodes" || resource === "pods"))
    return told(
      `${name} ${listed?.spec.nodeName ? `runs on ${listed.spec.nodeName}` : "is Pending"}. Cannot tell why from here: that takes the nodes, and the pods of every namespace.`,
      listed?.spec.nodeName ?? null,
    );
  const decision = simulation.outcome.decisions.findLastIndex((made) => made.pod === pod);
  if (decision < 0 && node === null)
    return told(
      `${name} is Pending, and the scheduler does not try it: ${template.spec.schedulingGates?.length ? "a scheduling gate holds it back" : "it names a scheduler or a node that is not here"}.`,
    );
  if (decision < 0 && !listed) return told(`${name} runs on ${node}, which its nodeName names.`);

  const explanation = decision < 0 ? explainedAnew(simulation, index) : simulation.explain(decision);
  if (!explanation) return told(`${name} runs on ${node}. Another scheduler placed it, so why cannot be told.`);
  const nodes = nodesOf(explanation);
  if (node === null) return { pod, node, nodes, observed, sentence: pendingSentence(explanation, simulation) };
  if (decision < 0)
    return {
      pod,
      node,
      nodes,
      observed,
      sentence: `${name} runs on ${node}. If it were scheduled again: ${verdictOf(explanation)}`,
    };
  if (!observed) return { pod, node, nodes, observed, sentence: verdictOf(explanation) };
  return {
    pod,
    node: null,
    nodes,
    observed,
    sentence: `Cannot tell: the cluster has ${name} Pending, and here it fits on ${node}.`,
  };
}

/** Undefined for a pod whose scheduler has no profile here. */
function explainedAnew(simulation: Subject["simulation"], pod: number): Explanation | undefined {
  try {
    return simulation.explain(decisionAnew(pod));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
