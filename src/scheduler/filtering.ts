// Follows findNodesThatFitPod in pkg/scheduler/schedule_one.go, and RunPreFilterPlugins in framework/runtime/framework.go.
import { groupBy } from "../model/collections.ts";
import type { Evidence, NodeBreakdown } from "../model/explanation.ts";
import { type Rejection, type RejectionCause, wordsFor } from "../model/rejection.ts";
import type { Failure, NodeStatus } from "./failure.ts";
import type { NodeInfo, PodInfo } from "./node.ts";
import { type Filter, passesAll } from "./plugin.ts";
import type { Profile } from "./profile.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

export interface TracedRejection extends Rejection {
  evidence(): Evidence[];
}

type Said = Pick<NodeStatus, "causes" | "reasons">;

/** `next` has one reason. */
function together(earlier: Said, next: Said): Said {
  if (earlier.reasons.includes(next.reasons[0]!)) return earlier;
  return { causes: [...earlier.causes, ...next.causes], reasons: [...earlier.reasons, ...next.reasons] };
}

const MIN_FEASIBLE_NODES = 100;

function nodesToFind(nodes: number, percentage: number): number {
  const share = percentage || Math.max(5, 50 - Math.trunc(nodes / 125));
  return Math.min(nodes, Math.max(MIN_FEASIBLE_NODES, Math.trunc((nodes * share) / 100)));
}

export interface Search {
  feasible: Int32Array;
  examined: number;
}

/** One pod's filters, ready to be tried on any node until the snapshot changes; `begin` makes them so again. */
export class Filtering {
  /** A PreFilter's rejection of every node. */
  refusal: TracedRejection | undefined;
  private narrowing: (Rejection & { nodeNames: ReadonlySet<string> }) | undefined;
  private readonly byPlugin: { plugin: string; filters: Filter[]; reportsEveryReason: boolean }[] = [];
  readonly filters: Filter[] = [];
  private active: Filter[] = [];
  private said: Map<Filter, Said> | undefined;
  /** The slots that a search goes through. */
  readonly order: Int32Array;
  /** How many feasible nodes a search looks for. */
  readonly wanted: number;
  private readonly snapshot: Snapshot;
  private readonly release: Profile["release"];

  constructor(profile: Profile, pod: PodInfo, snapshot: Snapshot, plugins: "all" | "beyond the node" = "all") {
    this.snapshot = snapshot;
    this.release = profile.release;
    const namers: string[] = [];
    for (const { name, plugin } of profile.preFilters) {
      const result = plugin.preFilter?.(pod, snapshot);
      if (!result) continue;
      if ("nodeNames" in result) this.narrow(name, result.nodeNames, namers, pod);
      else this.refusal ??= { ...this.worded(name, result.refusal), evidence: () => result.evidence };
    }
    for (const { name, plugin } of profile.filters) {
      if (plugins !== "all" && plugin.localKey) continue;
      const filters = plugin.filters?.(pod, snapshot) ?? [];
      if (filters.length === 0) continue;
      this.byPlugin.push({ plugin: name, filters, reportsEveryReason: plugin.reportsEveryReason ?? false });
      for (const filter of filters) this.filters.push(filter);
    }
    const named = this.narrowing && [...this.narrowing.nodeNames];
    this.order = named
      ? Int32Array.from(named.flatMap((name) => snapshot.nodeNamed(name)?.slot ?? []))
      : snapshot.searchOrder();
    this.wanted = nodesToFind(this.order.length, profile.percentageOfNodesToScore);
    this.begin();
  }

  begin(): void {
    this.active = this.filters.filter((filter) => filter.begin?.() ?? true);
  }

  passes(slot: number): boolean {
    return !this.refusal && passesAll(this.active, slot);
  }

  /** Goes round the nodes from `start` until it has found enough. */
  search(start: number): Search {
    const { order } = this;
    const feasible: number[] = [];
    let examined = 0;
    for (; examined < order.length; examined++) {
      const slot = order[(start + examined) % order.length]!;
      if (!this.passes(slot)) continue;
      // Upstream stops only at one node too many, so the rejected nodes before it count as examined.
      if (feasible.length === this.wanted) break;
      feasible.push(slot);
    }
    return { feasible: Int32Array.from(feasible), examined };
  }

  /** What Kubernetes would report when no node fits, in the nodes' order of arrival. */
  diagnose(): Omit<Failure, "tail"> {
    const { snapshot, order, refusal } = this;
    const narrowing = refusal ? undefined : this.narrowing;
    const nodes = narrowing
      ? Array.from(order, (slot) => snapshot.node(slot)).sort((a, b) => a.index - b.index)
      : snapshot.nodes();
    return {
      statuses: nodes.map(({ slot }) => this.statusOf(slot)).filter((status) => status !== undefined),
      unnamed: narrowing && {
        reason: this.release.traits.saysLeftOutNodes ? narrowing.reason : undefined,
        count: snapshot.nodeCount() - nodes.length,
      },
      refusal: refusal?.reason,
      rejectionsOf: (slot) => this.rejectionsOf(slot),
    };
  }

  /** What Kubernetes would report of the node; undefined if the pod fits. */
  statusOf(slot: number): NodeStatus | undefined {
    const node = this.snapshot.node(slot);
    const { refusal, narrowing } = this;
    const early = refusal ?? (narrowing?.nodeNames.has(node.state.name) ? undefined : narrowing);
    if (early) return { node, plugin: early.plugin, causes: [early.cause], reasons: [early.reason], resolvable: false };
    return this.filterStatusOf(slot);
  }

  /** The nodes that a PreFilter did not name. */
  leftOut(): NodeInfo[] {
    const named = this.refusal ? undefined : this.narrowing?.nodeNames;
    return named ? this.snapshot.nodes().filter(({ state }) => !named.has(state.name)) : [];
  }

  /** By the filters alone, whatever the PreFilters said. */
  filterStatusOf(slot: number): NodeStatus | undefined {
    const node = this.snapshot.node(slot);
    for (let i = 0; i < this.byPlugin.length; i++) {
      const { plugin, filters, reportsEveryReason } = this.byPlugin[i]!;
      let said: Said | undefined;
      let resolvable = true;
      for (let j = 0; j < filters.length; j++) {
        const filter = filters[j]!;
        if (!filter.rejects(slot)) continue;
        said = said ? together(said, this.saidBy(filter, slot)) : this.saidBy(filter, slot);
        resolvable &&= filter.resolvable(slot);
        if (!reportsEveryReason) break;
      }
      if (said) return { node, plugin, causes: said.causes, reasons: said.reasons, resolvable };
    }
    return undefined;
  }

  /** Every reason that applies, where Kubernetes stops at the first plugin. */
  rejectionsOf(slot: number): TracedRejection[] {
    const rejections = this.refusal ? [this.refusal] : [];
    for (const { plugin, filters } of this.byPlugin) {
      const failing = filters.filter((filter) => filter.rejects(slot));
      for (const alike of groupBy(failing, (filter) => wordsFor(this.release.reasons, causeAt(filter, slot))).values())
        rejections.push({
          ...this.worded(plugin, causeAt(alike[0]!, slot)),
          evidence: () => alike.flatMap((filter) => filter.evidence(slot)),
        });
    }
    const { narrowing } = this;
    if (rejections.length > 0 || !narrowing || narrowing.nodeNames.has(this.snapshot.node(slot).state.name))
      return rejections;
    const text = `Only nodes named ${[...narrowing.nodeNames].join(" or ")} are tried, whatever their labels.`;
    return [{ ...this.worded(narrowing.plugin, narrowing.cause), evidence: () => [{ text }] }];
  }

  /** The same, with the evidence worked out. */
  breakdownOf(slot: number): NodeBreakdown["rejections"] {
    return this.rejectionsOf(slot).map((rejection) => ({ ...rejection, evidence: rejection.evidence() }));
  }

  /** Each PreFilter that names nodes narrows what the ones before it named. */
  private narrow(plugin: string, named: ReadonlySet<string>, plugins: string[], { source }: PodInfo): void {
    const before = this.narrowing?.nodeNames;
    const nodeNames = before ? new Set([...named].filter((name) => before.has(name))) : named;
    plugins.push(plugin);
    this.narrowing = { ...this.worded(plugin, { kind: "not-named", plugin }), nodeNames };
    if (nodeNames.size > 0) return;
    const evidence = [{ text: "No node has a name that the pod and all of its volumes allow.", field: source }];
    this.refusal ??= { ...this.worded(plugin, { kind: "none-named", plugins }), evidence: () => evidence };
  }

  /** Most filters say the same of every node, and a failure asks them of thousands. */
  private saidBy(filter: Filter, slot: number): Said {
    const known = this.said?.get(filter);
    if (known) return known;
    const cause = causeAt(filter, slot);
    const said = { causes: [cause], reasons: [wordsFor(this.release.reasons, cause)] };
    this.said ??= new Map();
    if (cause === filter.cause) this.said.set(filter, said);
    return said;
  }

  private worded(plugin: string, cause: RejectionCause): Rejection {
    return { plugin, reason: wordsFor(this.release.reasons, cause), cause };
  }
}

function causeAt({ cause }: Filter, slot: number): RejectionCause {
  return typeof cause === "function" ? cause(slot) : cause;
}
