// More nodes, other nodes, or a node put back into service.

import type { PodState } from "../../../cluster/results/cluster-state.ts";
import { startingNodes } from "../../../cluster/state/make-nodes.ts";
import type { Change } from "../../../manifest/patch.ts";
import { groupBy } from "../../../model/collections.ts";
import { within } from "../../../model/field.ts";
import { NODE_POOL_LABEL } from "../../../model/karpenter.ts";
import { hasKind, type Node, ofKind } from "../../../model/objects.ts";
import { listOf, plural } from "../../../model/phrase.ts";
import type { Labels, NodeSelectorTerm, ResourceList } from "../../../model/pod.ts";
import { formatAmount } from "../../../model/quantity.ts";
import { DEFAULT_RELEASE } from "../../../model/releases.ts";
import { API_VERSION } from "../../../model/scenario.ts";
import { labelOf } from "../../../model/selector.ts";
import type { NodeState } from "../../../model/timeline.ts";
import { HOSTNAME, UNSCHEDULABLE_TAINT, ZONE } from "../../../model/well-known.ts";
import { requestsOf } from "../../../scheduler/requests.ts";
import { clusterKnobs } from "../../knobs/cluster.ts";
import { changesFor } from "../../knobs/knob.ts";
import { shortKey } from "../../rules/terms.ts";
import { likenessOf } from "../../safety/trials.ts";
import type { BlockedNode } from "./blockers.ts";
import type { FailingRun } from "./failing-run.ts";
import { isConditionTaint } from "./pod.ts";
import { doses, type Proposal, type Remedy, remove, set } from "./remedy.ts";

const MOST_LISTED = 12;
const MOST_KINDS = 4;
/** What a new node has beyond the pod's request, for the system's own pods. */
const HEADROOM = 1.1;
const GIB = 2 ** 30;

interface Difference {
  labels?: Labels;
  allocatable?: ResourceList;
}

function some(count: number): string {
  return count === 1 ? "a node" : plural(count, "node");
}

function priceOf(count: number): string {
  return `The price of ${plural(count, "more node")}.`;
}

function freeNames(like: string, count: number, taken: readonly string[]): string[] {
  const stem = like.replace(/-?\d+$/, "").slice(0, 50);
  const used = new Set(taken);
  const names: string[] = [];
  for (let number = 1; names.length < count; number++)
    if (!used.has(`${stem}-${number}`)) names.push(`${stem}-${number}`);
  return names;
}

/** Written as the model is: as Nodes beside a listed one, and as a pool beside a pool. */
function adding(model: NodeState, count: number, difference: Difference, failing: FailingRun): Change[] {
  const { [HOSTNAME]: _, ...labels } = { ...model.labels, ...difference.labels };
  const own = model.taints.filter((taint) => !isConditionTaint(taint));
  const taints = own.length > 0 ? { taints: own } : undefined;
  const source = failing.objectAt(model.source);
  const written = source?.kind === "Node" ? (source.status?.allocatable ?? source.status?.capacity) : undefined;
  const pooled = source && hasKind(source, "NodePool") ? source.spec?.node?.allocatable : undefined;
  const allocatable = { ...written, ...pooled, ...difference.allocatable };
  if (model.pool !== null) {
    const taken = ofKind(failing.manifest.objects, "NodePool").map(({ metadata }) => metadata.name);
    const name = taken.includes("extra") ? freeNames("extra", 1, taken)[0]! : "extra";
    const spec = { count, node: { labels, ...taints, allocatable } };
    return [{ op: "add", object: { apiVersion: API_VERSION, kind: "NodePool", metadata: { name }, spec } }];
  }
  const taken = failing.simulation.timeline().nodes.map(({ name }) => name);
  return freeNames(model.name, count > MOST_LISTED ? 0 : count, taken).map((name) => {
    const metadata = { name, labels: { [HOSTNAME]: name, ...labels } };
    const object: Node = {
      apiVersion: "v1",
      kind: "Node",
      metadata,
      ...(taints && { spec: taints }),
      status: { allocatable },
    };
    return { op: "add", object };
  });
}

/** One node of each kind, as it was before any step; those that came closest first. */
function modelsOf(blocked: readonly BlockedNode[], failing: FailingRun): NodeState[] {
  const first = new Map(failing.simulation.timeline().nodes.map((node) => [node.name, node]));
  // Nobody adds a node like one of Karpenter's by hand.
  const nodes = blocked
    .flatMap(({ node }) => first.get(node.name) ?? [])
    .filter(({ labels }) => !labels[NODE_POOL_LABEL]);
  return [...groupBy(nodes, likenessOf).values()].slice(0, MOST_KINDS).map((alike) => alike[0]!);
}

function poolProposals(count: number, failing: FailingRun): Proposal[] {
  const knobs = clusterKnobs(failing.manifest.objects);
  return ofKind(failing.manifest.objects, "NodePool").flatMap(({ metadata: { name }, spec }) => {
    const isAutoscaled = spec?.max !== undefined;
    const knob = knobs.find(({ id }) => id === `pool.${name}.${isAutoscaled ? "max" : "count"}`);
    if (!knob) return [];
    const size = Number(knob.value) + count;
    const title = isAutoscaled
      ? `Let pool ${name} grow to ${plural(size, "node")}`
      : `Add ${some(count)} to pool ${name}`;
    return { title, givesUp: priceOf(count), changes: changesFor(knob, size) };
  });
}

/** `most` is how many pods could want a node each. */
export function moreNodesRemedy(blocked: readonly BlockedNode[], most: number, failing: FailingRun): Remedy {
  const listed = modelsOf(blocked, failing).filter(({ pool }) => pool === null);
  // A pool deals its zones in turn, so the zone that is short may be a few nodes away.
  const zones = Math.max(
    1,
    ...ofKind(failing.manifest.objects, "NodePool").map(({ spec }) => spec?.zones?.length ?? 1),
  );
  return doses(most * zones).flatMap((count) => [
    ...poolProposals(count, failing),
    ...listed.map((model) => ({
      title: `Add ${some(count)} like ${model.name}`,
      givesUp: priceOf(count),
      changes: adding(model, count, {}, failing),
    })),
  ]);
}

/** The labels that the pod's own rules and its volumes ask of a node, where they name values. */
function wantedLabels(pod: PodState, { blockers }: BlockedNode, failing: FailingRun): Labels {
  const fields = blockers.flatMap((blocker) => blocker.fields);
  const termField = fields.filter(({ path }) => path.at(-2) === "nodeSelectorTerms" && path.at(-1) === 0);
  const required = termField
    .flatMap((field) => (failing.valueAt(field) as NodeSelectorTerm | undefined)?.matchExpressions ?? [])
    .flatMap(({ key, operator, values = [] }) => (operator === "In" ? [[key, values[0]]] : []));
  const zonal = fields
    .filter(({ path }) => path.at(-2) === "labels")
    .map((field) => [field.path.at(-1), String(failing.valueAt(field)).split("__")[0]]);
  return { ...pod.template.spec.nodeSelector, ...Object.fromEntries([...required, ...zonal]) };
}

/** Rounded up to a size that machines come in. */
function sizeFor(resource: string, request: number): string {
  const unit = resource === "cpu" ? 1000 : GIB;
  if (!["cpu", "memory", "ephemeral-storage"].includes(resource)) return formatAmount(resource, request);
  return formatAmount(resource, unit * 2 ** Math.max(0, Math.ceil(Math.log2((request * HEADROOM) / unit))));
}

function differenceFor(pod: PodState, blocked: BlockedNode, model: NodeState, failing: FailingRun): Difference {
  const has = startingNodes(failing.manifest.objects).find(({ state }) => state.name === model.name)?.allocatable;
  const supply = (resource: string): number =>
    has?.get(resource) ?? (resource === "cpu" || resource === "memory" ? model[resource] : 0);
  const lacking = [...requestsOf(pod.template.spec, DEFAULT_RELEASE.traits).requests].filter(
    ([resource, request]) => request > supply(resource),
  );
  const labels = Object.entries(wantedLabels(pod, blocked, failing)).filter(
    ([key, value]) => key !== HOSTNAME && labelOf(model.labels, key) !== value,
  );
  return {
    labels: Object.fromEntries(labels),
    allocatable: Object.fromEntries(lacking.map(([resource, request]) => [resource, sizeFor(resource, request)])),
  };
}

/** A kind of node that the cluster lacks: larger, labelled as the pod asks, or in a zone of its own. */
export function otherNodesRemedy(
  pod: PodState,
  blocked: readonly BlockedNode[],
  most: number,
  failing: FailingRun,
): Remedy {
  const [closest] = blocked;
  const [model] = modelsOf(blocked, failing);
  if (!closest || !model) return [];
  const difference = differenceFor(pod, closest, model, failing);
  const traits = [
    ...Object.entries(difference.allocatable ?? {}).map(([resource, size]) => `${size} ${shortKey(resource)}`),
    ...Object.entries(difference.labels ?? {}).map(([key, value]) => `${key}=${value}`),
  ];
  if (traits.length > 0)
    return doses(most).map((count) => ({
      title: `Add ${some(count)} with ${listOf(traits)}`,
      givesUp: priceOf(count),
      changes: adding(model, count, difference, failing),
    }));
  const isZonal = closest.blockers.some(({ rules }) =>
    rules.some(({ term }) => term.kind === "podAntiAffinity" && term.term.topologyKey === ZONE),
  );
  const givesUp = `${priceOf(1)} The region must have a zone to spare.`;
  return isZonal
    ? [
        {
          title: "Add a node in a new zone",
          givesUp,
          changes: adding(model, 1, { labels: { [ZONE]: "new" } }, failing),
        },
      ]
    : [];
}

/** A node that a step cordons is left alone: undoing the step would only change the question. */
export function uncordonRemedy(nodes: readonly NodeState[], failing: FailingRun): Remedy {
  const cordoned = nodes.flatMap(({ name, source }) => {
    const object = failing.objectAt(source);
    const spec = object?.kind === "Node" ? within(source, "spec") : source;
    if (failing.valueAt(within(spec, "unschedulable")) !== true) return [];
    const taint =
      object?.kind === "Node" ? (object.spec?.taints ?? []).findIndex(({ key }) => key === UNSCHEDULABLE_TAINT) : -1;
    return {
      name,
      changes: [
        set(within(spec, "unschedulable"), false),
        ...(taint < 0 ? [] : [remove(within(spec, "taints", taint))]),
      ],
    };
  });
  return [...cordoned.map((node) => [node]), cordoned].map((chosen) => ({
    title: `Uncordon ${listOf(chosen.map(({ name }) => name))}`,
    givesUp: "Whatever it was cordoned for: find that out first.",
    changes: chosen.flatMap(({ changes }) => changes),
  }));
}
