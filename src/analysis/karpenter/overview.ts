// What Karpenter did in a run, in words.
import type { Karpenter } from "../../cluster/karpenter/karpenter.ts";
import type { Launch } from "../../cluster/karpenter/launch.ts";
import type { RoundReport } from "../../cluster/karpenter/report.ts";
import { DRIFT_WORDS } from "../../cluster/karpenter/words/node-words.ts";
import { type KarpenterPodWords, podWords } from "../../cluster/karpenter/words/pod-words.ts";
import type { Simulation } from "../../cluster/results/simulation.ts";
import type { ClusterNode } from "../../cluster/state/pods-and-nodes.ts";
import { sumOf } from "../../model/collections.ts";
import { formatPrice } from "../../model/cost.ts";
import { formatDuration } from "../../model/duration.ts";
import { bareName, listOf } from "../../model/phrase.ts";
import type { Duration } from "../../model/scenario.ts";
import type { Action } from "../autoscaler/overview.ts";
import { type UsageOverTime, usageOf } from "../autoscaler/usage.ts";

export interface LaunchRow {
  node: string;
  time: number;
  text: string;
}

export interface KarpenterOverview {
  /** What is Pending at the end. */
  pods: KarpenterPodWords[];
  history: (Action | LaunchRow)[];
  /** Where the instance types and prices come from. Absent without a pool. */
  types: string | undefined;
  /** What to dump, if pools are missing. */
  missing: string | undefined;
  usage: UsageOverTime;
  /** Long enough for every node's `consolidateAfter`. */
  wait: Duration;
}

const WAIT_STEP = 900;

export function launchRow({ claim, node, type, offering }: Launch, time: number): LaunchRow {
  const pods = listOf(
    claim.pods.slice(0, 3).map(({ key }) => bareName(key)),
    3,
    claim.pods.length,
  );
  const { capacityType, zone, price } = offering;
  return {
    node,
    time,
    text: `is launched for ${pods}: ${type.name}, ${capacityType}, zone ${zone}, ${formatPrice(price)}.`,
  };
}

export function namesOf(nodes: readonly ClusterNode[]): string {
  return listOf(nodes.map(({ state }) => state.name));
}

function removalText({ disrupted, expired, launches }: RoundReport, { managed }: Karpenter): string | undefined {
  if (expired) return `${namesOf(expired)} reached expireAfter.`;
  if (!disrupted) return undefined;
  const { reason, nodes } = disrupted;
  const change =
    launches.length > 0
      ? `Replaced ${namesOf(nodes)} by ${listOf(launches.map(({ node }) => node))}`
      : `Removed ${namesOf(nodes)}`;
  if (reason === "Drifted") return `${change} as drifted: ${DRIFT_WORDS[managed.of(nodes[0]!)!.drift!.cause]}.`;
  const saving = sumOf(nodes, ({ state }) => state.price ?? 0) - sumOf(launches, ({ offering }) => offering.price);
  return `${change} as ${reason.toLowerCase()}${saving > 0 ? `, which saves ${formatPrice(saving)}` : ""}.`;
}

export function overviewOf(simulation: Simulation, karpenter: Karpenter): KarpenterOverview {
  const { reports, managed, setup } = karpenter;
  const timeline = simulation.timeline();
  const history = reports.flatMap((report) => {
    const { position, time, launches } = report;
    const text = removalText(report, karpenter);
    return [...(text ? [{ position, time, text }] : []), ...launches.map((launch) => launchRow(launch, time))];
  });
  const timers = managed.all().map(([node]) => managed.consolidatableAt(node) ?? 0);
  const longest = timers.reduce((latest, at) => Math.max(latest, at - timeline.duration), 0);
  const last = reports.at(-1);
  const prices = setup.catalog.isAssumed ? ", at illustrative prices" : "";
  return {
    pods: last ? podWords(last) : [],
    history,
    types: setup.objects.size > 0 ? `Karpenter chooses among ${setup.catalog.describe()}${prices}.` : undefined,
    missing: simulation.findings.find(({ code }) => code === "karpenter-pools-missing")?.message,
    usage: usageOf(timeline),
    wait: formatDuration((Math.ceil(longest / WAIT_STEP) + 1) * WAIT_STEP),
  };
}
