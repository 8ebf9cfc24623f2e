// What to say of a trouble that no edit mends.

import type { Simulation } from "../../cluster/results/simulation.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { groupBy } from "../../model/collections.ts";
import { listOf, shortName } from "../../model/phrase.ts";
import type { Stuck } from "../../model/timeline.ts";
import { lastRefusal } from "../run/placement.ts";
import { blockedNodes } from "./remedies/blockers.ts";
import { FailingRun } from "./remedies/failing-run.ts";
import { operatorNotes } from "./remedies/operators.ts";
import { ideasFor } from "./remedies/remedies.ts";
import { firstStuck, type Trouble } from "./troubles.ts";

const MOST_REASONS = 3;
const VOLUME_PLUGINS = ["VolumeBinding", "VolumeZone"];

/** Why the pod has no node. Where its volumes rule out every node, they are named. */
function pendingNotes(key: string, failing: FailingRun): string[] {
  const pod = failing.pod(key);
  const refusal = lastRefusal(failing.simulation, key);
  if (!pod || !refusal) return [];
  const said = `Of ${shortName(key)}, the scheduler says: ${refusal}`;
  const misses = blockedNodes(pod, failing).map(({ node, blockers }) => ({
    node: node.name,
    text: blockers.find(({ plugin }) => VOLUME_PLUGINS.includes(plugin))?.texts[0],
  }));
  if (misses.length === 0 || misses.some(({ text }) => !text)) return [said];
  const reasons = [...groupBy(misses, ({ text }) => text)];
  return [
    said,
    ...reasons
      .slice(0, MOST_REASONS)
      .map(([text, [first]]) => (reasons.length > 1 ? `On ${first!.node}: ${text}` : `${text}`)),
    "Edits make and move no volume: each claim needs a volume, and one node must reach them all.",
  ];
}

/** Where it waits for pods that no kubelet will stop. */
function outageNotes({ pods }: Stuck, failing: FailingRun): string[] {
  const waiting = new Set(pods);
  const holding = new Set(
    failing.clusterState.pods.flatMap((pod) => (pod.terminating && waiting.has(pod.key) ? pod.node : [])),
  );
  const down = failing.clusterState.nodes
    .filter(({ name, ready }) => !ready && holding.has(name))
    .map(({ name }) => name);
  if (down.length === 0) return [];
  const [is, it] = down.length === 1 ? ["is", "it"] : ["are", "them"];
  return [
    `${listOf(down)} ${is} down, and cannot confirm that a pod has stopped. Recover ${it}, or make sure that nothing still runs there and taint ${it} out-of-service.`,
  ];
}

function causeNotes(trouble: Trouble, manifest: Manifest, simulation: Simulation): string[] {
  if (trouble.kind === "pending") return pendingNotes(trouble.pods.at(-1) ?? "", new FailingRun(manifest, simulation));
  const found = "step" in trouble ? firstStuck(trouble, simulation) : undefined;
  return found ? outageNotes(found.stuck, new FailingRun(manifest, simulation, found.position)) : [];
}

/** A sentence each. `simulation` is the run that shows the trouble. */
export function deadEndNotes(trouble: Trouble, manifest: Manifest, simulation: Simulation): string[] {
  return [
    ...causeNotes(trouble, manifest, simulation),
    ...operatorNotes(ideasFor(trouble, manifest, simulation), manifest),
  ];
}
