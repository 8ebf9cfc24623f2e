// Replaces a pool's nodes as managed clusters do: surge, cordon, drain within the budgets, remove.
import { groupBy } from "../../model/collections.ts";
import { within } from "../../model/field.ts";
import { bareName, listOf } from "../../model/phrase.ts";
import { PLAIN_UPGRADE, UPGRADE_PRESETS, type UpgradeArguments, type UpgradeOutcome } from "../../model/upgrade.ts";
import { zoneOf } from "../../scheduler/node.ts";
import { resolvePercent } from "../state/budgets.ts";
import { freshCopy } from "../state/make-nodes.ts";
import type { ClusterNode, Work } from "../state/pods-and-nodes.ts";
import { Refusal } from "../state/refusal.ts";
import { poolNamed, type StepContext } from "./context.ts";
import { cordon, evictFrom, notesOnEvicting, undrained } from "./drain.ts";
import { upgradedWorkloads } from "./moves.ts";

function batchesOf(nodes: readonly ClusterNode[], size: number): ClusterNode[][] {
  return Array.from({ length: Math.ceil(nodes.length / size) }, (_, at) => nodes.slice(at * size, (at + 1) * size));
}

export function* upgrade(args: UpgradeArguments, context: StepContext): Work {
  const { reconciler, playedStep, field } = context;
  const { cluster } = reconciler.plane;
  const preset = args.provider ? UPGRADE_PRESETS[args.provider] : PLAIN_UPGRADE;
  const { maxSurge = preset.maxSurge, maxUnavailable = preset.maxUnavailable, force = preset.force } = args;
  const old = poolNamed(args.pool, context);
  const zones = [...groupBy(old, ({ state }) => zoneOf(state.labels)).values()];
  const [surge, unavailable] = [maxSurge, maxUnavailable].map((value) =>
    resolvePercent(value, old.length, Math.ceil),
  ) as [number, number];
  const together = preset.surgeEachZone ? unavailable : surge + unavailable;
  if (together === 0) {
    const message = `With these values no node may be replaced. Raise ${preset.surgeEachZone ? "" : "maxSurge or "}maxUnavailable.`;
    throw new Refusal("upgrade-stands-still", message, within(field, "maxUnavailable"));
  }
  const ahead = preset.surgeEachZone ? Math.max(surge, unavailable, preset.surgeEachZone * zones.length) : surge;
  // Dealt zone by zone, the nodes that are launched ahead cover every zone.
  const order = preset.surgeEachZone
    ? zones
        .flatMap((nodes) => nodes.map((node, at) => ({ node, at })))
        .sort((a, b) => a.at - b.at)
        .map(({ node }) => node)
    : old;
  const batches = (preset.byZone ? zones : [order]).flatMap((nodes) => batchesOf(nodes, together));

  playedStep.notes.push(...notesOnEvicting(old));
  const firstNew = cluster.journal.pods.length;
  const outcome: UpgradeOutcome = { pool: args.pool, nodes: old.length, replaced: 0, forced: [], workloads: [] };
  const waiting = batches.flat();
  let launched = 0;
  function* launchUpTo(count: number): Work {
    for (; launched < Math.min(count, waiting.length); launched++) {
      cluster.addNode(freshCopy(waiting[launched]!, nextName(waiting[launched]!, context), args.node));
    }
    yield* reconciler.settle();
  }

  for (const batch of batches) {
    yield* launchUpTo(outcome.replaced + (preset.surgeEachZone ? ahead : Math.min(ahead, batch.length)));
    const closing = preset.surgeEachZone && outcome.replaced === 0 ? old : batch;
    for (const node of closing) if (isThere(node, context) && !node.state.unschedulable) cordon(cluster, node);
    const left = yield* evictFrom(batch, context);
    // A pod on a dead node stays Terminating, and goes with its node.
    const held = left.filter(({ terminating }) => !terminating);
    const [stuck] = batch.flatMap((node) => (node.state.ready && undrained(cluster, node, left)) || []);
    if (stuck && !force) {
      outcome.stuckAt = stuck.subject;
      playedStep.stuck.push(stuck);
      if (preset.timeout)
        playedStep.notes.push(`${preset.title} gives up after ${preset.timeout}, and the upgrade fails.`);
      break;
    }
    for (const pod of held) cluster.deletePod(pod, "deleted");
    outcome.forced.push(...held.map(({ key }) => key));
    for (const node of batch) if (isThere(node, context)) cluster.removeNode(node);
    outcome.replaced += batch.length;
    yield* launchUpTo(outcome.replaced);
  }

  if (outcome.forced.length > 0) {
    const message = `${preset.title} waits ${preset.timeout ?? "in vain"} for each drain that a budget holds up, and then deletes the pods against it: ${listOf(outcome.forced.map(bareName))}.`;
    playedStep.notes.push(message);
    cluster.findings.push({ severity: "warning", code: "budget-overridden", message, field });
  }
  playedStep.upgrade = { ...outcome, workloads: upgradedWorkloads(cluster, playedStep.start, firstNew) };
}

/** A node scaler may have removed it meanwhile. */
function isThere(node: ClusterNode, { reconciler }: StepContext): boolean {
  return reconciler.plane.cluster.nodeNamed(node.state.name) === node;
}

/** `general-1` becomes `general-1-v2`, and that `general-1-v3`. */
function nextName({ state }: ClusterNode, { reconciler }: StepContext): string {
  const [, stem = state.name, version = "1"] = /^(.+)-v(\d{1,4})$/.exec(state.name) ?? [];
  let next = Number(version) + 1;
  while (reconciler.plane.cluster.nodeNamed(`${stem}-v${next}`)) next++;
  return `${stem}-v${next}`;
}
