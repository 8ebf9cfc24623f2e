// From a trouble to the edits that are worth trying.
import type { CensusPod } from "../../../cluster/census.ts";
import { findByName } from "../../../cluster/lookup.ts";
import type { Simulation } from "../../../cluster/simulation.ts";
import type { Manifest } from "../../../manifest/manifest.ts";
import { groupBy } from "../../../model/collections.ts";
import type { Expectation } from "../../../model/scenario.ts";
import type { Stuck } from "../../../model/timeline.ts";
import { HOSTNAME, ZONE } from "../../../model/well-known.ts";
import { workloadKey } from "../../placement.ts";
import { firstStuck, type Trouble } from "../troubles.ts";
import { keptNodeRemedies, thresholdRemedy } from "./autoscaler.ts";
import {
  addingBudget,
  budgetRemedies,
  budgetsOver,
  gentleRolloutRemedy,
  replicasRemedy,
  rolloutRemedies,
} from "./disruption.ts";
import { pendingRemedies } from "./pending.ts";
import type { Remedy } from "./remedy.ts";
import { nameOf, Scene } from "./scene.ts";
import { packingRemedy, reweightRemedy } from "./scheduler.ts";
import { gatheringRemedies, spreadingRemedies } from "./shape.ts";

const MOST_WORKLOADS = 4;

/** The newest of each workload's pods, which is made from the template in force; the largest workloads first. */
function newestOf(pods: readonly CensusPod[]): CensusPod[] {
  return [...groupBy(pods, ({ workload }) => workload).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_WORKLOADS)
    .map((replicas) => replicas.at(-1)!);
}

function podsOf(name: string | undefined, { census, simulation }: Scene): CensusPod[] {
  if (name === undefined) return census.pods;
  const { workloads } = simulation.timeline();
  return findByName(census.pods, name, ({ workload }) => workloadKey(workloads[workload]!));
}

function replicasOf({ workload }: CensusPod, { simulation, position = Number.POSITIVE_INFINITY }: Scene): number {
  return simulation.chapters.findLast(({ end }) => end <= position)?.desired[workload] ?? 1;
}

function waitingRemedies(pods: readonly CensusPod[], scene: Scene, inRollout = false): Remedy[] {
  return newestOf(pods.filter(({ node }) => node === null)).flatMap((pod) =>
    pendingRemedies(pod, scene, { inRollout }),
  );
}

function stuckRemedies({ kind, subject, pods: keys }: Stuck, scene: Scene): Remedy[] {
  const concerned = newestOf(kind === "drain" ? keys.flatMap((key) => scene.pod(key) ?? []) : podsOf(subject, scene));
  return concerned.flatMap((pod) => {
    const template = scene.templateOf(pod);
    const replicas = replicasOf(pod, scene);
    const waiting = waitingRemedies(
      scene.census.pods.filter(({ workload }) => workload === pod.workload),
      scene,
      kind === "rollout",
    );
    if (!template) return waiting;
    if (kind === "drain") return [...budgetRemedies(pod, replicas, scene), replicasRemedy(template, 3), ...waiting];
    const [allowing = [], ...drastic] = rolloutRemedies(template, replicas);
    return [allowing, ...waiting, ...drastic];
  });
}

function availabilityRemedies(pod: CensusPod, least: number, scene: Scene): Remedy[] {
  const template = scene.templateOf(pod);
  if (!template) return [];
  const [budget] = budgetsOver(pod, scene);
  const guarding = {
    title: `Give ${nameOf(template)} a disruption budget of minAvailable ${least}`,
    givesUp: "Drains wait for replacements, and stick when there is no room for them.",
    changes: budget ? [] : addingBudget(template, template.owner.metadata.name, { minAvailable: least }, scene),
  };
  return [
    gentleRolloutRemedy(template, replicasOf(pod, scene) - least),
    [guarding],
    ...[ZONE, HOSTNAME].flatMap((key) => spreadingRemedies(template, key)),
    replicasRemedy(template, 2 * least),
  ];
}

function expectationRemedies(expectation: Expectation, scene: Scene): Remedy[] {
  const { workload, minAvailable, maxPerDomain, topologyKey = HOSTNAME, maxNodes } = expectation;
  const pods = podsOf(workload, scene);
  const templates = newestOf(pods)
    .flatMap((pod) => scene.templateOf(pod) ?? [])
    .filter(({ owner }) => owner.kind !== "Pod" && owner.kind !== "DaemonSet");
  if (minAvailable !== undefined)
    return [
      ...newestOf(pods).flatMap((pod) => availabilityRemedies(pod, minAvailable, scene)),
      ...waitingRemedies(pods, scene),
    ];
  if (maxPerDomain !== undefined)
    return [
      ...templates.flatMap((template) => spreadingRemedies(template, topologyKey)),
      reweightRemedy("PodTopologySpread", "up", scene),
      reweightRemedy("InterPodAffinity", "up", scene),
    ];
  if (maxNodes === undefined) return waitingRemedies(pods, scene);
  return [
    ...keptNodeRemedies(scene),
    ...templates.flatMap(gatheringRemedies),
    reweightRemedy("InterPodAffinity", "up", scene),
    reweightRemedy("NodeAffinity", "up", scene),
    reweightRemedy("PodTopologySpread", "down", scene),
    packingRemedy(scene),
    thresholdRemedy(scene),
  ];
}

/** `simulation` is the run that shows the trouble. */
export function remediesFor(trouble: Trouble, manifest: Manifest, simulation: Simulation): Remedy[] {
  if (trouble.kind === "rollout" || trouble.kind === "drain") {
    const found = firstStuck(trouble, simulation);
    return found ? stuckRemedies(found.stuck, new Scene(manifest, simulation, found.position)) : [];
  }
  const scene = new Scene(manifest, simulation);
  if (trouble.kind === "expectation") return expectationRemedies(trouble.expectation, scene);
  if (trouble.kind === "pending")
    return waitingRemedies(
      trouble.pods.slice(-1).flatMap((key) => scene.pod(key) ?? []),
      scene,
    );
  return [...keptNodeRemedies(scene), packingRemedy(scene)];
}
