// What changes between two releases, and which change moves which pods. The changes are made one at a time, in the
// order in which Kubernetes made them, and each is credited with what differs from the run before it.
import { simulateObjects } from "../../cluster/whole-engine.ts";
import { countOf } from "../../model/collections.ts";
import { isError } from "../../model/diagnostic.ts";
import type { KubeObject } from "../../model/objects.ts";
import { isOlder, KUBERNETES_RELEASES, releaseNamed, type SchedulerVersion } from "../../model/releases.ts";
import type { Task } from "../../model/task.ts";
import type { Timeline } from "../../model/timeline.ts";
import type { Traits } from "../../model/traits.ts";
import { compare, type Sides } from "../compare/compare.ts";
import type { Move } from "../compare/moves.ts";
import { TRAIT_WORDS } from "./words.ts";

/** One change that a release made. */
export interface ReleaseChange {
  /** The release that made it. */
  release: SchedulerVersion;
  /** The plugin, or another part of Kubernetes. */
  plugin: string;
  description: string;
  /** False if no run can show its effect. */
  modelled: boolean;
  /** The pods that end elsewhere because of it. Of very many, the first. */
  moves: Move[];
  moved: number;
}

export interface Upgrade {
  from: SchedulerVersion;
  to: SchedulerVersion;
  /** From the one release to the other. Of very many, the first. */
  moves: Move[];
  moved: number;
  /** How many pods end without a node. */
  pending: Sides<number>;
  /** Every change between the two that bears on placement, the oldest first. */
  changes: ReleaseChange[];
  notes: string[];
}

interface Stage {
  change: ReleaseChange;
  /** With this change and all before it. */
  traits: Traits;
}

function stagesBetween(older: SchedulerVersion, newer: SchedulerVersion): Stage[] {
  const [first, last] = [releaseNamed(older), releaseNamed(newer)];
  const releases = KUBERNETES_RELEASES.filter((release) => isOlder(first, release) && !isOlder(last, release));
  const isRewritten = first.traits.schedulingFramework !== last.traits.schedulingFramework;
  const stages: Stage[] = [];
  for (const release of releases)
    for (const trait of Object.keys(release.changes) as (keyof typeof TRAIT_WORDS)[]) {
      const words = TRAIT_WORDS[trait];
      const isOn = Boolean(release.changes[trait]);
      const description = words?.[isOn ? "on" : "off"];
      const isUndone = Boolean(first.traits[trait]) === Boolean(last.traits[trait]);
      if (!description || isUndone || (isRewritten && trait !== "schedulingFramework")) continue;
      const { plugin, notModelled } = words;
      stages.push({
        change: { release: release.version, plugin, description, modelled: !notModelled, moves: [], moved: 0 },
        traits: isRewritten ? last.traits : { ...(stages.at(-1) ?? first).traits, [trait]: isOn },
      });
    }
  return stages;
}

function difference(before: Timeline, after: Timeline): Pick<Upgrade, "moves" | "moved" | "pending"> {
  const { moves, moved, added, gone, ...sides } = compare(before, after);
  return { moves, moved: moved + added + gone, pending: { before: sides.before.pending, after: sides.after.pending } };
}

/** Either release may be the newer. The seed is the same throughout, so a pod moves only when a rule does. */
export function* upgradeOf(
  objects: readonly KubeObject[],
  from: SchedulerVersion,
  to: SchedulerVersion,
  seed?: number,
): Task<Upgrade | { refusal: string }> {
  const isDowngrade = isOlder(releaseNamed(to), releaseNamed(from));
  const [older, newer] = isDowngrade ? [to, from] : [from, to];
  const stages = stagesBetween(older, newer);
  const between = (early: Timeline, late: Timeline): ReturnType<typeof difference> =>
    isDowngrade ? difference(late, early) : difference(early, late);
  let refusal: string | undefined;
  let decisions = 0;

  function* runWith(count: number): Task<Timeline> {
    const { traits } = stages[count - 1] ?? releaseNamed(older);
    const simulation = yield* simulateObjects(objects, { seed, traits });
    refusal ??= simulation.findings.find(isError)?.message;
    decisions += simulation.outcome.decisions.length;
    return simulation.timeline();
  }

  // Most changes move nothing, so halving finds the few that do in a handful of runs.
  function* credit(low: number, early: Timeline, high: number, late: Timeline): Task<void> {
    const { moves, moved } = between(early, late);
    if (moved === 0) return;
    if (high - low === 1) return void Object.assign(stages[low]!.change, { moves, moved });
    const middle = Math.floor((low + high) / 2);
    const halfway = yield* runWith(middle);
    yield* credit(low, early, middle, halfway);
    yield* credit(middle, halfway, high, late);
  }

  const [early, late] = [yield* runWith(0), yield* runWith(stages.length)];
  if (refusal === undefined) yield* credit(0, early, stages.length, late);
  if (refusal !== undefined) return { refusal };
  const changes = stages.map(({ change }) => change);
  const notes = [
    decisions === 0 &&
      "Nothing is scheduled here, and running pods stay where they are. Add a workload, or a step such as a drain.",
    countOf(changes, ({ moved }) => moved > 0) > 1 && "A pod can be moved by one change and again by a later one.",
    ...[from, to].map((version) => !releaseNamed(version).recorded && `${version} is modelled from its source.`),
  ];
  return { from, to, ...between(early, late), changes, notes: [...new Set(notes)].filter((note) => note !== false) };
}
