import { isScored, rankNodes } from "../analysis/why/ranking.ts";
import type { Simulation } from "../cluster/results/simulation.ts";
import { formatPrice } from "../model/cost.ts";
import type { Explanation, NodeExplanation, Score } from "../model/explanation.ts";
import { bareName, listOf } from "../model/phrase.ts";

type Figure = string | number | undefined;

/** What stands in for a figure that this run does not have, say after an edit. */
const MISSING = "–";

function figuresOf(
  { outcome, playedSteps }: Simulation,
  explanation?: Explanation,
): Map<string, (...args: string[]) => Figure> {
  const ranked = explanation ? rankNodes(explanation) : [];
  const [winner] = ranked;
  const runnerUp = ranked.find(({ total }) => total < (winner?.total ?? 0));
  const roles = new Map([
    ["winner", winner],
    ["runnerUp", runnerUp],
  ]);
  const nodeOf = (name: string): NodeExplanation | undefined =>
    roles.get(name) ?? explanation?.nodes.find((node) => node.name === name);
  const pluginOf = (topic: string): Explanation["plugins"][number] | undefined =>
    explanation?.plugins.find((plugin) => plugin.topic === topic);
  const score =
    (part: keyof Score) =>
    (name = "", topic = ""): Figure => {
      const node = nodeOf(name);
      // A plugin that skips the pod gives every node nothing.
      return node && isScored(node) ? (node.scores[pluginOf(topic)?.name ?? ""]?.[part] ?? 0) : undefined;
    };
  return new Map<string, (...args: string[]) => Figure>([
    ["winner", () => explanation?.node ?? explanation?.preemption?.node],
    ["runnerUp", () => runnerUp?.name],
    ["margin", () => winner && runnerUp && winner.total - runnerUp.total],
    ["total", (name = "") => nodeOf(name)?.total ?? undefined],
    ["raw", score("raw")],
    ["scaled", score("normalized")],
    ["points", score("weighted")],
    ["weight", (topic = "") => pluginOf(topic)?.weight],
    ["rejected", () => explanation?.nodes.filter(({ rejections }) => rejections.length > 0).length],
    [
      "victims",
      () => explanation?.preemption && listOf(explanation.preemption.victims.map(({ pod }) => bareName(pod))),
    ],
    ["pending", () => outcome.pods.filter(({ node }) => !node).length],
    ["cost", () => outcome.cost && formatPrice(outcome.cost.total)],
    ["nodes", () => outcome.nodes.length],
    ["stuck", () => playedSteps.at(-1)?.stuck[0]?.reason],
    ["blocker", (node = "") => outcome.autoscaler.at(-1)?.kept[node]?.pod?.replace(/.*\//, "")],
  ]);
}

/** Fills in placeholders such as `{points winner spread}`. Braces around anything else are left as they are. */
export function proseFiller(simulation: Simulation, explanation: Explanation | undefined): (prose: string) => string {
  const figures = figuresOf(simulation, explanation);
  return (prose) =>
    prose.replace(/\{(\w[\w. -]*)\}/g, (whole, inner: string) => {
      const [name = "", ...args] = inner.trim().split(/ +/);
      const figure = figures.get(name);
      return figure ? String(figure(...args) ?? MISSING).replace(/^-(?=\d)/, "−") : whole;
    });
}
