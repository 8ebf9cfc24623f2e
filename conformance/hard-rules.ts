// The hard rules, read as naively as possible and sharing no code with the engine: every check scans every pod.
import { keyOf, type Node, namespaceOf, type Pod } from "../src/model/objects.ts";
import type {
  Container,
  ContainerPort,
  LabelSelector,
  Labels,
  NodeSelectorTerm,
  PodAffinityTerm,
  Quantity,
  Requirement,
  TopologySpreadConstraint,
} from "../src/model/pod.ts";
import { REQUIRED, UNSCHEDULABLE_TAINT } from "../src/model/well-known.ts";

export interface World {
  nodes: Node[];
  /** Those that are on a node and have not finished. */
  pods: Pod[];
  namespaces: ReadonlyMap<string, Labels>;
}

const UNITS: Record<string, number> = { "": 1, m: 1e-3, M: 1e6, G: 1e9, Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30 };

/** In thousandths, so that sums are exact. */
function amount(quantity: Quantity = 0): number {
  const unit = String(quantity).match(/[a-z]*$/i)![0];
  return Math.round(Number.parseFloat(String(quantity)) * UNITS[unit]! * 1000);
}

function request({ spec }: Pod, resource: string): number {
  const of = ({ resources }: Container): number =>
    amount(resources?.requests?.[resource] ?? resources?.limits?.[resource]);
  let [sidecars, startup] = [0, 0];
  for (const init of spec.initContainers ?? []) {
    startup = Math.max(startup, sidecars + of(init));
    if (init.restartPolicy === "Always") sidecars += of(init);
  }
  return Math.max(startup, sidecars + spec.containers.reduce((sum, container) => sum + of(container), 0));
}

function hasRoom(pod: Pod, node: Node, neighbours: Pod[]): boolean {
  const allocatable = node.status?.allocatable ?? {};
  const fits = (resource: string): boolean =>
    request(pod, resource) === 0 ||
    [pod, ...neighbours].reduce((sum, other) => sum + request(other, resource), 0) <= amount(allocatable[resource]);
  return (
    neighbours.length < Number(allocatable.pods) &&
    ["cpu", "memory", "ephemeral-storage", "example.com/gpu"].every(fits)
  );
}

function hasFreePorts(pod: Pod, neighbours: Pod[]): boolean {
  const portsOf = ({ spec }: Pod): ContainerPort[] => spec.containers.flatMap(({ ports }) => ports ?? []);
  const clash = (a: ContainerPort, b: ContainerPort): boolean =>
    a.hostPort === b.hostPort && a.protocol === b.protocol && (!a.hostIP || !b.hostIP || a.hostIP === b.hostIP);
  return !portsOf(pod).some((wanted) => neighbours.flatMap(portsOf).some((taken) => clash(wanted, taken)));
}

function meets({ key, operator, values = [] }: Requirement, labels: Labels = {}): boolean {
  const value = labels[key];
  const listed = value !== undefined && values.includes(value);
  return {
    In: listed,
    NotIn: !listed,
    Exists: value !== undefined,
    DoesNotExist: value === undefined,
    Gt: Number(value) > Number(values[0]),
    Lt: Number(value) < Number(values[0]),
  }[operator];
}

function selects(selector: LabelSelector | undefined, labels: Labels = {}): boolean {
  if (!selector) return false;
  const { matchLabels = {}, matchExpressions = [] } = selector;
  return (
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
    matchExpressions.every((requirement) => meets(requirement, labels))
  );
}

function wantsNode({ spec }: Pod, { metadata }: Node): boolean {
  const matches = ({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm): boolean =>
    selects({ matchExpressions }, metadata.labels) &&
    selects({ matchExpressions: matchFields }, { "metadata.name": metadata.name });
  const terms = spec.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms;
  return selects({ matchLabels: spec.nodeSelector }, metadata.labels) && (terms?.some(matches) ?? true);
}

function tolerates({ spec }: Pod, taints: NonNullable<Node["spec"]>["taints"] = []): boolean {
  return taints.every(
    (taint) =>
      taint.effect === "PreferNoSchedule" ||
      spec.tolerations?.some(
        ({ key, operator, value, effect }) =>
          (!key || key === taint.key) &&
          (!effect || effect === taint.effect) &&
          (operator === "Exists" || value === taint.value),
      ),
  );
}

function domainOf(pod: Pod, key: string, { nodes }: World): string | undefined {
  return nodes.find(({ metadata }) => metadata.name === pod.spec.nodeName)?.metadata.labels?.[key];
}

function shareDomain(a: Pod, b: Pod, key: string, world: World): boolean {
  return domainOf(a, key, world) !== undefined && domainOf(a, key, world) === domainOf(b, key, world);
}

/** Those of `keys` that the owner has, each with whether the other pod has the same value. */
function sameValues(keys: string[] = [], { metadata: owner }: Pod, { metadata: other }: Pod): boolean[] {
  return keys.filter((key) => owner.labels?.[key]).map((key) => owner.labels?.[key] === other.labels?.[key]);
}

function termSelects(term: PodAffinityTerm, owner: Pod, other: Pod, world: World, incoming: boolean): boolean {
  const { namespaces = [], namespaceSelector } = term;
  const namespace = namespaceOf(other);
  const covered =
    namespaces.includes(namespace) ||
    selects(namespaceSelector, world.namespaces.get(namespace)) ||
    // Kubernetes also tries the incoming pod's namespaceSelector on no labels at all.
    (incoming && selects(namespaceSelector, {})) ||
    (namespaces.length === 0 && !namespaceSelector && namespace === namespaceOf(owner));
  return (
    covered &&
    selects(term.labelSelector, other.metadata.labels) &&
    !sameValues(term.matchLabelKeys, owner, other).includes(false) &&
    !sameValues(term.mismatchLabelKeys, owner, other).includes(true)
  );
}

function repels(owner: Pod, other: Pod, world: World, incoming: boolean): boolean {
  return (owner.spec.affinity?.podAntiAffinity?.[REQUIRED] ?? []).some(
    (term) => termSelects(term, owner, other, world, incoming) && shareDomain(owner, other, term.topologyKey, world),
  );
}

function hasPartners(pod: Pod, world: World): boolean {
  const terms = pod.spec.affinity?.podAffinity?.[REQUIRED] ?? [];
  const isPartner = (other: Pod): boolean => terms.every((term) => termSelects(term, pod, other, world, true));
  const partners = world.pods.filter(
    (other) => isPartner(other) && terms.some(({ topologyKey }) => domainOf(other, topologyKey, world)),
  );
  // The first pod of a group that wants to be together may start it.
  const company = partners.length === 0 && isPartner(pod) ? [pod] : partners;
  return terms.every(({ topologyKey }) => company.some((other) => shareDomain(pod, other, topologyKey, world)));
}

function spreads(pod: Pod, world: World): boolean {
  const hard = pod.spec.topologySpreadConstraints?.filter((c) => c.whenUnsatisfiable === "DoNotSchedule") ?? [];
  const holds = (constraint: TopologySpreadConstraint): boolean => {
    const { topologyKey, labelSelector, minDomains = 1 } = constraint;
    const counts = (other: Pod): boolean =>
      namespaceOf(other) === namespaceOf(pod) &&
      !other.metadata.deletionTimestamp &&
      selects(labelSelector, other.metadata.labels) &&
      !sameValues(constraint.matchLabelKeys, pod, other).includes(false);
    const isEmpty =
      JSON.stringify(labelSelector) === "{}" && sameValues(constraint.matchLabelKeys, pod, pod).length === 0;
    const perDomain = new Map<string | undefined, number>();
    for (const node of world.nodes) {
      const { name, labels = {} } = node.metadata;
      if (!hard.every((other) => other.topologyKey in labels)) continue;
      if (constraint.nodeAffinityPolicy !== "Ignore" && !wantsNode(pod, node)) continue;
      if (constraint.nodeTaintsPolicy === "Honor" && !tolerates(pod, node.spec?.taints)) continue;
      const here = isEmpty ? [] : world.pods.filter((other) => other.spec.nodeName === name && counts(other));
      perDomain.set(labels[topologyKey], (perDomain.get(labels[topologyKey]) ?? 0) + here.length);
    }
    const own = perDomain.get(domainOf(pod, topologyKey, world)) ?? Number.POSITIVE_INFINITY;
    const least = perDomain.size < minDomains ? 0 : Math.min(...perDomain.values());
    return own + Number(counts(pod)) - least <= constraint.maxSkew;
  };
  return hard.every(holds);
}

/** The rules that `pod` would break by joining the node that its spec names. */
export function brokenRules(pod: Pod, world: World): string[] {
  const node = world.nodes.find(({ metadata }) => metadata.name === pod.spec.nodeName);
  if (!node) throw new Error(`${keyOf(pod)} is on a node that does not exist.`);
  const neighbours = world.pods.filter(({ spec }) => spec.nodeName === pod.spec.nodeName);
  const verdicts = {
    resources: hasRoom(pod, node, neighbours),
    ports: hasFreePorts(pod, neighbours),
    cordon: !node.spec?.unschedulable || tolerates(pod, [{ key: UNSCHEDULABLE_TAINT, effect: "NoSchedule" }]),
    taints: tolerates(pod, node.spec?.taints),
    "node affinity": wantsNode(pod, node),
    "pod affinity": hasPartners(pod, world),
    "pod anti-affinity": !world.pods.some(
      (other) => repels(pod, other, world, true) || repels(other, pod, world, false),
    ),
    spread: spreads(pod, world),
  };
  return Object.entries(verdicts).flatMap(([rule, holds]) => (holds ? [] : [rule]));
}
