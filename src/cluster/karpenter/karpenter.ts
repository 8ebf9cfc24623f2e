import { ensure } from "../../model/collections.ts";
import { hourlyCost } from "../../model/cost.ts";
import { fieldOf } from "../../model/field.ts";
import { ofKind } from "../../model/objects.ts";
import type { NodeState } from "../../model/timeline.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { NodeScaler } from "../control-plane/node-scaler.ts";
import { addTaints } from "../controllers/taint-eviction.ts";
import { evictionBlockers } from "../state/eviction.ts";
import { type ClusterNode, type ClusterPod, isPending, type Work } from "../state/pods-and-nodes.ts";
import { catalogOf } from "./cloud/instance-types.ts";
import type { Command } from "./disruption/consolidation.ts";
import { isDrained, protectedUntil } from "./disruption/eviction.ts";
import { DisruptionPass } from "./disruption/pass.ts";
import { lapsesAt } from "./disruption/stay.ts";
import { DISRUPTED } from "./labels.ts";
import { joinLaunched, launch, possibleNodes } from "./launch.ts";
import { ManagedNodes } from "./managed-nodes.ts";
import { KarpenterMoment } from "./moment.ts";
import { isDaemonPod } from "./provisioning/existing-node.ts";
import type { PodError } from "./provisioning/pod-error.ts";
import { Setup } from "./provisioning/setup.ts";
import type { Solution } from "./provisioning/solve.ts";
import type { RoundReport, Unplaced } from "./report.ts";

/** Karpenter looks every 10 seconds, and waits 15 before it acts. */
const SECONDS_A_PASS = 25;
/** Each of these could go on for ever, as it would in a real cluster. */
const MOST_VAIN_LAUNCHES = 3;
const MOST_SETBACKS = 20;
const MOST_PASSES = 5_000;

const NOTHING: Omit<RoundReport, "time" | "position"> = {
  launches: [],
  failed: new Map(),
  expected: new Map(),
  kept: new Map(),
};

function unplacedOf({ failed, existing }: Omit<Solution, "claims">, { ignored }: KarpenterMoment): Unplaced {
  const byTemplate = new Map<PodTemplate, readonly PodError[]>();
  const errors = new Map<ClusterPod, readonly PodError[]>([...ignored].map(([pod, error]) => [pod, [error]]));
  for (const [pod, errorsOf] of failed)
    if (isPending(pod))
      errors.set(pod, pod.template.spec.volumes ? errorsOf() : ensure(byTemplate, pod.template, errorsOf));
  const expected = existing.flatMap(({ view, pods }) => pods.filter(isPending).map((pod) => [pod, view.node] as const));
  return { failed: errors, expected: new Map(expected) };
}

/** It launches nodes whenever pods are left Pending, and disrupts nodes as time passes. */
export class Karpenter implements NodeScaler {
  readonly shrinksOnlyInWaits = true;
  readonly plane: ControlPlane;
  readonly setup: Setup;
  readonly managed: ManagedNodes;
  readonly reports: RoundReport[];
  /** The nodes that the last round found places on. While those pods wait, a round every 10 seconds does so again. */
  countedOn: ReadonlySet<ClusterNode> = new Set();
  /** How many events there were at the last round, and at the last pass. */
  private seen = { round: -1, pass: -1 };
  private passAt = Infinity;
  private passes = 0;
  /** The least that the nodes have cost in this step, and how many commands since then have had to be made up for. */
  private best = { step: -1, cost: Infinity, setbacks: 0 };
  private vainLaunches = 0;

  constructor(plane: ControlPlane) {
    const { objects, cluster, scenario } = plane;
    const nodes = cluster.nodes();
    this.plane = plane;
    this.setup = cluster.undo.skip(
      new Setup(ofKind(objects, "NodePool.karpenter.sh"), catalogOf(objects, nodes), scenario.karpenter),
    );
    this.managed = new ManagedNodes(cluster, objects, this.setup);
    this.reports = cluster.undo.growing();
    if (this.setup.objects.size > 0 || !this.setup.catalog.isAssumed)
      for (const { state } of nodes) state.price = this.setup.catalog.priceOf(state.labels);
  }

  /** The cluster as it stands, or once it has `settled`. Nothing can be launched in a zone that has failed. */
  moment({ setup = this.setup, settled = false } = {}): KarpenterMoment {
    const { plane, managed } = this;
    for (const node of managed.deleting.keys())
      if (plane.cluster.nodeNamed(node.state.name) !== node) managed.deleting.delete(node);
    return new KarpenterMoment(
      plane,
      setup.without(plane.cluster.failedZones),
      managed,
      settled ? Infinity : plane.cluster.time,
    );
  }

  *loop(): Work {
    const { cluster, objects } = this.plane;
    const { events } = cluster.journal;
    if (this.seen.round === events.length) return;
    if (this.seen.round < 0) {
      const before = events.length;
      this.seen.round = before;
      yield* joinLaunched(ofKind(objects, "NodeClaim.karpenter.sh"), this.moment());
      if (events.length !== before) return;
    }
    this.seen.round = events.length;
    this.managed.adoptNewNodes(this.setup);
    const moment = this.moment();
    const report = this.open();
    const { claims, ...rest } =
      moment.waiting.length > 0 ? yield* moment.solve() : { claims: [], existing: [], failed: new Map() };
    Object.assign(report, unplacedOf(rest, moment));
    this.countedOn = new Set(rest.existing.map(({ view }) => view.node));
    for (const node of this.countedOn) this.managed.nominate(node);
    if (claims.length > 0 && !this.launchesInVain()) report.launches = yield* launch(claims, moment);
    this.reports.push(report);
  }

  sleep(): number {
    const { journal, time } = this.plane.cluster;
    if (this.hasGivenUp()) return Infinity;
    if (this.seen.pass !== journal.events.length) this.passAt = Math.min(this.passAt, time + SECONDS_A_PASS);
    return this.passAt;
  }

  *shrink(react: () => Work): Work {
    const { plane, managed } = this;
    const { cluster } = plane;
    if (cluster.time < this.passAt || this.hasGivenUp()) return;
    const expired = managed
      .all()
      .flatMap(([node, own]) => (own.expiresAt <= cluster.time && !managed.deleting.has(node) ? node : []));
    if (expired.length > 0) this.reports.push({ ...this.open(), expired });
    for (const node of expired) this.beginToDelete(node);
    yield* this.drain(react);

    this.seen.pass = cluster.journal.events.length;
    const { failed, expected } = this.reports.at(-1) ?? NOTHING;
    for (const node of this.countedOn) managed.nominate(node);
    const moment = this.moment();
    const pass = new DisruptionPass(moment);
    const report = { ...this.open(), kept: pass.kept };
    let command: Command | undefined;
    for (command of pass.commands()) {
      if (command) break;
      yield;
    }
    if (command) yield* this.carryOut(command, report, moment, react);
    else this.reports.push({ ...report, failed, expected });
    this.passAt = Math.max(cluster.time + SECONDS_A_PASS, this.nextChange(pass));
    this.passes++;
    if (this.hasGivenUp())
      this.warn(
        "Karpenter never settles: it keeps removing nodes and launching others. No later disruption is simulated.",
      );
  }

  /** One of each kind that could be launched. */
  possibleNodes(): NodeState[] {
    return possibleNodes(this.setup.poolsUnder([]).templates);
  }

  private open(): RoundReport {
    const { time, journal } = this.plane.cluster;
    return { ...NOTHING, time, position: journal.events.length };
  }

  /** When a pass could next come to another end, if the cluster stays as it is. */
  private nextChange({ kept }: DisruptionPass): number {
    const { time } = this.plane.cluster;
    let soonest = Infinity;
    for (const [node, { expiresAt, drift }] of this.managed.all()) {
      const stay = this.countedOn.has(node) ? undefined : kept.get(node);
      for (const at of [expiresAt, drift?.since, stay && lapsesAt(stay), this.managed.consolidatableAt(node)])
        if (at !== undefined && at > time) soonest = Math.min(soonest, at);
    }
    return soonest;
  }

  private *carryOut(command: Command, report: RoundReport, moment: KarpenterMoment, react: () => Work): Work {
    const { reason, candidates, claims, existing } = command;
    const { cluster } = this.plane;
    const nodes = candidates.map(({ node }) => node);
    for (const { view } of existing) this.managed.nominate(view.node);
    for (const node of nodes) this.beginToDelete(node);
    const kept = new Map([...report.kept].filter(([node]) => !nodes.includes(node)));
    this.reports.push({ ...report, kept, disrupted: { reason, nodes }, launches: yield* launch(claims, moment) });
    const planned = cluster.firstStates.length;
    yield* this.drain(react);
    const cost = hourlyCost(cluster.nodes().map(({ state }) => state))?.total ?? 0;
    if (cost < this.best.cost || cluster.step !== this.best.step) this.best = { step: cluster.step, cost, setbacks: 0 };
    else if (cluster.firstStates.length > planned && reason !== "Drifted") this.best.setbacks++;
  }

  private beginToDelete(node: ClusterNode): void {
    const { cluster } = this.plane;
    this.managed.deleting.set(node, cluster.time + this.managed.of(node)!.gracePeriod);
    addTaints(cluster, node, [DISRUPTED]);
  }

  /** Evicts what may be evicted, for as long as that gets anywhere. A node that does not empty stays, tainted. */
  private *drain(react: () => Work): Work {
    const { cluster } = this.plane;
    const { deleting, start } = this.moment().managed;
    const isProtected = (pod: ClusterPod): boolean => protectedUntil(pod, start) > cluster.time;
    for (let before = -1; deleting.size > 0 && before !== cluster.changes; ) {
      before = cluster.changes;
      for (const [node, forcedAt] of deleting) {
        const leaving = (): ClusterPod[] =>
          node.pods.filter((pod) => isDrained(pod) && (!isDaemonPod(pod) || isProtected(pod)));
        for (const pod of leaving())
          if (forcedAt <= cluster.time || (!isProtected(pod) && evictionBlockers(cluster, pod).length === 0))
            cluster.deletePod(pod, "autoscaled");
        if (leaving().length > 0) continue;
        deleting.delete(node);
        cluster.removeNode(node);
      }
      yield* react();
      yield* this.loop();
      yield* react();
    }
  }

  /** Whether the scheduler has again and again put none of the pods on the nodes that were launched for them. */
  private launchesInVain(): boolean {
    const { launches } = this.reports.findLast((report) => report.launches.length > 0) ?? NOTHING;
    const helped = launches.length === 0 || launches.some(({ claim }) => !claim.pods.every(isPending));
    this.vainLaunches = helped ? 0 : this.vainLaunches + 1;
    if (this.vainLaunches < MOST_VAIN_LAUNCHES) return false;
    this.warn(
      "Karpenter keeps launching nodes on which the scheduler will not put the pods. No further launch is simulated.",
    );
    return true;
  }

  private hasGivenUp(): boolean {
    return this.best.setbacks >= MOST_SETBACKS || this.passes >= MOST_PASSES;
  }

  private warn(message: string): void {
    const { findings } = this.plane.cluster;
    const [pool] = this.setup.objects.values();
    if (findings.some((finding) => finding.message === message)) return;
    findings.push({ severity: "warning", code: "karpenter-unsettled", message, field: pool && fieldOf(pool) });
  }
}
