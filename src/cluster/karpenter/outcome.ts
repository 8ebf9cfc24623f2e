import { ensure, groupBy } from "../../model/collections.ts";
import { hourlyCost } from "../../model/cost.ts";
import type { AutoscalerVerdict, KarpenterRound, Outcome } from "../../model/outcome.ts";
import type { StartScaler } from "../results/simulation.ts";
import type { ClusterNode } from "../state/pods-and-nodes.ts";
import { findingsOf } from "./findings.ts";
import { usesKarpenter } from "./in-use.ts";
import { Karpenter } from "./karpenter.ts";
import type { PodError } from "./provisioning/pod-error.ts";
import type { RoundReport } from "./report.ts";
import { nodeWords } from "./words/node-words.ts";
import { podWords } from "./words/pod-words.ts";
import { failureText, stayText } from "./words/upstream.ts";

function namesOf(nodes: readonly ClusterNode[]): string[] {
  return nodes.map(({ state }) => state.name);
}

/** The first round, then each that acts or whose verdict differs. */
function roundsOf({ reports, managed }: Karpenter): KarpenterRound[] {
  const texts = new Map<readonly PodError[], string>();
  function roundOf({ time, launches, failed, kept, disrupted, expired }: RoundReport): KarpenterRound {
    return {
      claims: launches.map(({ claim, node, type, offering: { capacityType, zone, price } }) => ({
        pool: claim.pool.name,
        pods: claim.pods.map(({ key }) => key),
        options: claim.options.map(({ name }) => name),
        type: type.name,
        capacityType,
        zone,
        node,
        price,
      })),
      failed: Object.fromEntries(
        [...failed].map(([{ key }, errors]) => [key, ensure(texts, errors, () => failureText(errors))]),
      ),
      ...(disrupted && { disrupted: { reason: disrupted.reason, nodes: namesOf(disrupted.nodes) } }),
      ...(expired && { expired: namesOf(expired) }),
      kept: Object.fromEntries(
        [...kept].map(([node, stay]) => [node.state.name, stayText(stay, managed.of(node)!.poolName)]),
      ),
      time,
    };
  }

  const rounds: KarpenterRound[] = [];
  for (const round of reports.map(roundOf)) {
    const last = rounds.at(-1);
    const differs = (part: "failed" | "kept"): boolean => JSON.stringify(round[part]) !== JSON.stringify(last?.[part]);
    const acts = round.claims.length > 0 || round.disrupted || round.expired;
    if (acts || differs("failed") || (differs("kept") && Object.keys(round.kept).length > 0)) rounds.push(round);
  }
  return rounds;
}

/** Of the last round and the last pass. */
function verdictsOf({ reports, managed, plane }: Karpenter): AutoscalerVerdict[] {
  const last = reports.at(-1);
  const onPods = (last ? podWords(last) : []).map(
    ({ pods, causes, message }): AutoscalerVerdict => ({
      pods,
      nodes: [],
      text: causes.map(({ text }) => text).join(" "),
      ...(message && { reason: message }),
    }),
  );
  const worded = [...(last?.kept ?? [])].flatMap(([node, stay]) => {
    const own = managed.of(node)!;
    const isThere = plane.cluster.nodeNamed(node.state.name) === node;
    return isThere
      ? { node: node.state.name, reason: stayText(stay, own.poolName), ...nodeWords(stay, node, own) }
      : [];
  });
  const onNodes = [...groupBy(worded, ({ text }) => text).values()].map((alike): AutoscalerVerdict => {
    const { text, remedy, reason } = alike[0]!;
    return { pods: [], nodes: alike.map(({ node }) => node), text, reason, ...(remedy && { remedy }) };
  });
  return [...onNodes, ...onPods];
}

function outcomeOf(karpenter: Karpenter): Partial<Outcome> {
  const nodes = karpenter.plane.cluster.nodes();
  const cost = hourlyCost(nodes.map(({ state }) => state));
  return {
    karpenter: roundsOf(karpenter),
    karpenterVerdicts: verdictsOf(karpenter),
    nodes: nodes.map((node) => ({
      name: node.state.name,
      pool: node.state.pool ?? karpenter.managed.of(node)?.poolName ?? null,
    })),
    ...(cost && { cost: { ...cost, illustrative: karpenter.setup.catalog.isAssumed } }),
  };
}

export const startKarpenter: StartScaler = (plane) => {
  if (!usesKarpenter(plane.objects)) return undefined;
  const karpenter = new Karpenter(plane);
  return {
    scaler: karpenter,
    results: () => ({ karpenter, outcome: outcomeOf(karpenter), findings: findingsOf(karpenter) }),
  };
};
