import type { Simulation } from "../../cluster/results/simulation.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { bareName, listOf, plural, shortName } from "../../model/phrase.ts";
import type { Finding } from "../findings/finding.ts";
import { domainNoun } from "../rules/sentence.ts";
import { workloadKey } from "../run/placement.ts";
import { type Drift, type DriftFacts, driftOf } from "./drift.ts";

/** A rule that a workload's running pods no longer keep. */
export interface DriftFinding extends Finding {
  rule: keyof DriftFacts;
  /** False for a `ScheduleAnyway` constraint. */
  required: boolean;
  /** The fewest pods that must move, as `namespace/name`. */
  pods: string[];
  line?: number;
}

const MOST_DOMAINS = 6;

function pods({ pods: all }: Drift, verb: [string, string]): string {
  return `${listOf(
    all.map(({ key }) => bareName(key)),
    3,
  )} ${verb[all.length === 1 ? 0 : 1]}`;
}

const WORDS: { [Kind in keyof DriftFacts]: (drift: Drift<Kind>, name: string) => string } = {
  node: (drift, name) =>
    `${pods(drift, ["runs on a node", "run on nodes"])} that ${name}'s node selector or affinity rules out.`,
  affinity: (drift, name) =>
    `${pods(drift, ["has", "have"])} no pod that ${name}'s affinity requires in the same ${domainNoun(drift.topologyKey)}.`,
  "anti-affinity": (drift, name) =>
    `${pods(drift, ["shares", "share"])} a ${domainNoun(drift.topologyKey)} with a pod that ${name}'s anti-affinity forbids.`,
  spread({ counts, topologyKey, maxSkew, pods: moving, required }, name) {
    const sizes = counts.map(([, count]) => count);
    const shape = sizes.length > MOST_DOMAINS ? `${sizes.at(-1)} to ${sizes[0]}` : sizes.join(" + ");
    const rule = `${required ? "" : "preferred "}maxSkew of ${maxSkew}`;
    return `${name} runs ${shape} by ${domainNoun(topologyKey)}, beyond its ${rule}. ${plural(moving.length, "pod")} would have to move.`;
  },
};

export function driftSentence<Kind extends keyof DriftFacts>(drift: Drift<Kind>, workload: string): string {
  return WORDS[drift.kind](drift, shortName(workload));
}

/** At a position of the run, or at its end. */
export function driftFindings(manifest: Manifest, simulation: Simulation, position?: number): DriftFinding[] {
  const { workloads } = simulation.timeline();
  return driftOf(simulation.clusterState(position)).map((drift) => {
    const subject = workloadKey(workloads[drift.workload]!);
    const line = manifest.locate(drift.field)?.line;
    const { kind: rule, required } = drift;
    const message = driftSentence(drift, subject);
    return { subject, message, rule, required, pods: drift.pods.map(({ key }) => key), ...(line && { line }) };
  });
}
