// From a trouble to the edits that are worth trying.

import type { PodState } from "../../../cluster/results/cluster-state.ts";
import type { Simulation } from "../../../cluster/results/simulation.ts";
import type { Manifest } from "../../../manifest/manifest.ts";
import type { AdmissionRefusal } from "../../../model/admission.ts";
import { countOf, groupBy } from "../../../model/collections.ts";
import type { Expectation } from "../../../model/expectation.ts";
import { findByName } from "../../../model/find-by-name.ts";
import { keyOf, specOf } from "../../../model/objects.ts";
import type { Stuck } from "../../../model/timeline.ts";
import { HOSTNAME, ZONE } from "../../../model/well-known.ts";
import { driftOf } from "../../drift/drift.ts";
import { driftRemedies } from "../../drift/remedies.ts";
import { workloadKey } from "../../run/placement.ts";
import { firstStuck, type Trouble } from "../troubles.ts";
import { admissionRemedies, noSurgeRemedy } from "./admission.ts";
import { keptNodeRemedies, thresholdRemedy } from "./autoscaler.ts";
import {
  addingBudget,
  budgetRemedies,
  budgetsOver,
  gentleRolloutRemedy,
  replicasRemedy,
  rolloutRemedies,
} from "./disruption.ts";
import { FailingRun, nameOf } from "./failing-run.ts";
import { jobRemedies } from "./jobs.ts";
import { consolidationRemedies, launchRemedies } from "./karpenter.ts";
import { respectingOperators } from "./operators.ts";
import { pendingRemedies } from "./pending.ts";
import { deleting } from "./pinned.ts";
import type { Remedy } from "./remedy.ts";
import { lowerMostRemedy, raiseLeastRemedy } from "./replica-range.ts";
import { packingRemedy, reweightRemedy } from "./scheduler.ts";
import { gatheringRemedies, spreadingRemedies } from "./shape.ts";
import { unstartedRemedies, waitsForVolume, warningRemedies } from "./storage.ts";
import { surgeRemedy } from "./upgrade.ts";

const MOST_WORKLOADS = 4;

/** The newest of each workload's pods, which is made from the template in force; the largest workloads first. */
function newestOf(pods: readonly PodState[]): PodState[] {
  return [...groupBy(pods, ({ workload }) => workload).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_WORKLOADS)
    .map((replicas) => replicas.at(-1)!);
}

function podsOf(name: string | undefined, { clusterState, simulation }: FailingRun): PodState[] {
  if (name === undefined) return clusterState.pods;
  const { workloads } = simulation.timeline();
  return findByName(clusterState.pods, name, ({ workload }) => workloadKey(workloads[workload]!));
}

function replicasOf(
  { workload }: Pick<PodState, "workload">,
  { simulation, position = Number.POSITIVE_INFINITY }: FailingRun,
): number {
  return simulation.playedSteps.findLast(({ end }) => end <= position)?.desired[workload] ?? 1;
}

function waitingRemedies(pods: readonly PodState[], failing: FailingRun, inRollout = false): Remedy[] {
  return newestOf(pods.filter(({ node }) => node === null)).flatMap((pod) =>
    launchRemedies(pod, failing).concat(pendingRemedies(pod, failing, { inRollout })),
  );
}

/** The workload may have no pod at all. */
function refusedRemedies({ kind, subject }: Stuck, refusal: AdmissionRefusal, failing: FailingRun): Remedy[] {
  const { workloads } = failing.simulation.timeline();
  const workload = workloads.findIndex((record) => workloadKey(record) === subject);
  // A step that applies the workload has taken the place of what the text began with.
  const applied =
    specOf(failing.manifest.objects).steps?.findLastIndex(
      (step, index) =>
        "apply" in step &&
        keyOf(step.apply) === subject &&
        failing.simulation.playedSteps[index + 1]!.end <= (failing.position ?? Number.POSITIVE_INFINITY),
    ) ?? -1;
  const path = ["spec", "steps", applied, "apply", "spec", "template", "spec"];
  const source = applied < 0 ? workloads[workload]!.source : { object: "Scenario", path };
  const template = source && failing.templateOf({ workload, source });
  if (!template) return [];
  const surging = kind === "rollout" && refusal.by === "quota" ? noSurgeRemedy(template) : [];
  const missing = Math.max(0, replicasOf({ workload }, failing) - podsOf(subject, failing).length);
  return [surging, ...admissionRemedies(refusal, template, missing)];
}

/** For a run that ends with the workload scaled to its most. */
function scaleUpRemedies(subject: string, failing: FailingRun): Remedy[] {
  const { playedSteps } = failing.simulation;
  const record = failing.simulation.timeline().workloads.find((one) => workloadKey(one) === subject)!;
  const pods = podsOf(subject, failing);
  const refused = playedSteps.at(-1)?.stuck.find((stuck) => stuck.subject === subject);
  return [
    ...(refused?.refusal ? refusedRemedies(refused, refused.refusal, failing) : waitingRemedies(pods, failing)),
    lowerMostRemedy(
      record,
      countOf(pods, ({ node }) => node !== null),
    ),
  ];
}

function stuckRemedies({ kind, subject, pods: keys }: Stuck, failing: FailingRun): Remedy[] {
  const concerned = newestOf(
    kind === "drain" ? keys.flatMap((key) => failing.pod(key) ?? []) : podsOf(subject, failing),
  );
  return concerned.flatMap((pod) => {
    const template = failing.templateOf(pod);
    const replicas = replicasOf(pod, failing);
    const waiting = waitingRemedies(
      failing.clusterState.pods.filter(({ workload }) => workload === pod.workload),
      failing,
      kind === "rollout",
    );
    if (!template) return waiting;
    const record = failing.simulation.timeline().workloads[pod.workload]!;
    const more = record.autoscaled ? raiseLeastRemedy(record) : replicasRemedy(template, 3);
    if (kind === "drain") return [...budgetRemedies(pod, replicas, failing), more, ...waiting];
    const [allowing = [], ...drastic] = rolloutRemedies(template, replicas);
    // Recreate is what a volume for one node calls for: it lets go before the new pod asks.
    const waits = waitsForVolume(
      keys.flatMap((key) => failing.pod(key) ?? []),
      failing,
    );
    return waits ? [...drastic, allowing] : [allowing, ...waiting, ...drastic];
  });
}

function availabilityRemedies(pod: PodState, least: number, failing: FailingRun): Remedy[] {
  const template = failing.templateOf(pod);
  if (!template) return [];
  const [budget] = budgetsOver(pod, failing);
  const guarding = {
    title: `Give ${nameOf(template)} a disruption budget of minAvailable ${least}`,
    givesUp: "Drains wait for replacements, and stick when there is no room for them.",
    changes: budget ? [] : addingBudget(template, template.owner.metadata.name, { minAvailable: least }, failing),
  };
  return [
    gentleRolloutRemedy(template, replicasOf(pod, failing) - least),
    [guarding],
    ...[ZONE, HOSTNAME].flatMap((key) => spreadingRemedies(template, key)),
    replicasRemedy(template, 2 * least),
  ];
}

function expectationRemedies(expectation: Expectation, failing: FailingRun): Remedy[] {
  const { workload, minAvailable, maxPerDomain, topologyKey = HOSTNAME, maxNodes } = expectation;
  const pods = podsOf(workload, failing);
  const templates = newestOf(pods)
    .flatMap((pod) => failing.templateOf(pod) ?? [])
    .filter(({ owner }) => owner.kind !== "Pod" && owner.kind !== "DaemonSet");
  if (minAvailable !== undefined)
    return [
      ...newestOf(pods).flatMap((pod) => availabilityRemedies(pod, minAvailable, failing)),
      ...waitingRemedies(pods, failing),
    ];
  if (maxPerDomain !== undefined)
    return [
      ...driftOf(failing.clusterState)
        .filter((drift) => pods.includes(drift.pods[0]!))
        .slice(0, 1)
        .flatMap((drift) => driftRemedies(drift, failing)),
      ...templates.flatMap((template) => spreadingRemedies(template, topologyKey)),
      reweightRemedy("PodTopologySpread", "up", failing),
      reweightRemedy("InterPodAffinity", "up", failing),
    ];
  if (maxNodes === undefined) return waitingRemedies(pods, failing);
  return [
    ...keptNodeRemedies(failing),
    ...consolidationRemedies(failing),
    ...templates.flatMap(gatheringRemedies),
    reweightRemedy("InterPodAffinity", "up", failing),
    reweightRemedy("NodeAffinity", "up", failing),
    reweightRemedy("PodTopologySpread", "down", failing),
    packingRemedy(failing),
    thresholdRemedy(failing),
  ];
}

/** Whoever owns what they would edit. */
export function ideasFor(trouble: Trouble, manifest: Manifest, simulation: Simulation): Remedy[] {
  if (trouble.kind === "rollout" || trouble.kind === "drain" || trouble.kind === "admission") {
    const found = firstStuck(trouble, simulation);
    if (!found) return [];
    const { stuck, position } = found;
    const then = new FailingRun(manifest, simulation, position);
    if (stuck.refusal) return refusedRemedies(stuck, stuck.refusal, then);
    const awaitsDeletion = stuck.setting === "podManagementPolicy";
    if (awaitsDeletion) return [stuck.pods.map(deleting)];
    return [
      surgeRemedy(simulation.playedSteps[trouble.step]!),
      ...stuckRemedies(stuck, then),
      ...unstartedRemedies(stuck.pods, then),
    ];
  }
  const failing = new FailingRun(manifest, simulation);
  if (trouble.kind === "warning") return warningRemedies(trouble.warning, failing);
  if (trouble.kind === "replacement" || trouble.kind === "unready") {
    const stuck = "step" in trouble ? firstStuck(trouble, simulation)?.stuck : undefined;
    return [...(stuck ? jobRemedies(stuck, failing) : []), ...unstartedRemedies(trouble.pods, failing)];
  }
  if (trouble.kind === "expectation") return expectationRemedies(trouble.expectation, failing);
  if (trouble.kind === "pending" && trouble.draw.trial) return scaleUpRemedies(trouble.subject, failing);
  if (trouble.kind === "pending")
    return waitingRemedies(
      trouble.pods.slice(-1).flatMap((key) => failing.pod(key) ?? []),
      failing,
    );
  return trouble.kind === "kept"
    ? [...keptNodeRemedies(failing), ...consolidationRemedies(failing), packingRemedy(failing)]
    : [];
}

/** `simulation` is the run that shows the trouble. */
export function remediesFor(trouble: Trouble, manifest: Manifest, simulation: Simulation): Remedy[] {
  return respectingOperators(ideasFor(trouble, manifest, simulation), manifest);
}
