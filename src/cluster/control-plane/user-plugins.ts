// Fits a user's own plugins into every profile, and holds them to their side of the interface.
import type { KubeObject } from "../../model/objects.ts";
import type { PluginNode, PluginPod, UserPlugin } from "../../model/user-plugin.ts";
import { MAX_SCORE } from "../../scheduler/arithmetic.ts";
import type { PodInfo } from "../../scheduler/node.ts";
import { type Filter, never, type Scorer } from "../../scheduler/plugin.ts";
import type { Profile, Profiles } from "../../scheduler/profile.ts";
import type { Release } from "../../scheduler/releases.ts";
import type { Snapshot } from "../../scheduler/snapshot/snapshot.ts";
import type { ClusterNode } from "../state/pods-and-nodes.ts";
import { Refusal } from "../state/refusal.ts";
import { PluginObjects } from "./plugin-objects.ts";

function checkPlugins(plugins: readonly UserPlugin[], release: Release): void {
  const taken = new Set(release.plugins.flatMap(({ name, scoreName = name }) => [name, scoreName]));
  const refuse = (message: string): never => {
    throw new Refusal("plugin-invalid", message);
  };
  for (const plugin of plugins) {
    if (typeof plugin?.name !== "string" || !plugin.name) refuse("Each plugin needs a name.");
    const { name, weight = 1, filter, score } = plugin;
    if (taken.has(name) || name in Object.prototype) refuse(`The plugin name ${name} is taken.`);
    if (!Number.isSafeInteger(weight) || weight < 1)
      refuse(`The weight of the plugin ${name} must be a whole number from 1, not ${shown(weight)}.`);
    if (!(filter || score) || [filter, score].some((part) => part && typeof part !== "function"))
      refuse(`The plugin ${name} needs a filter or a score function.`);
    taken.add(name);
  }
}

function shown(value: unknown): string {
  if (value instanceof Error) return value.message;
  if (value instanceof Promise) return "a promise";
  if (typeof value === "object" && value) return "an object";
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

interface Part<Answer> {
  name: "filter" | "score";
  isValid(answer: unknown): answer is Answer;
  expects: string;
}

const FILTER: Part<string | undefined> = {
  name: "filter",
  isValid: (answer): answer is string | undefined => !answer || typeof answer === "string",
  expects: "a reason or nothing",
};

const SCORE: Part<number> = {
  name: "score",
  isValid: (answer): answer is number => typeof answer === "number" && answer >= 0 && answer <= MAX_SCORE,
  expects: `a number from 0 to ${MAX_SCORE}`,
};

/** The real scheduler places no pod whose plugin fails, so the run does not go on without it. */
function asking<Answer>(
  plugin: UserPlugin,
  part: Part<Answer>,
  pod: PodInfo,
  snapshot: Snapshot,
  objects: PluginObjects,
): (slot: number) => Answer {
  const podObject: PluginPod = objects.pod(pod);
  return (slot) => {
    const node: PluginNode = objects.node(snapshot.node(slot) as ClusterNode);
    const failure = (what: string): Refusal =>
      new Refusal(
        "plugin-failed",
        `The ${part.name} of the plugin ${plugin.name} failed for ${pod.key} on ${node.metadata.name}: ${what}`,
        pod.source,
      );
    let answer: unknown;
    try {
      answer = plugin[part.name]?.(podObject, node);
    } catch (error) {
      throw failure(shown(error));
    }
    if (!part.isValid(answer)) throw failure(`it gave ${shown(answer)}, not ${part.expects}.`);
    return answer;
  };
}

function filterOf(plugin: UserPlugin, pod: PodInfo, snapshot: Snapshot, objects: PluginObjects): Filter {
  const ask = asking(plugin, FILTER, pod, snapshot, objects);
  // All nodes at once, so that a failure ends the run and does not wait for an explanation.
  const reasons = new Map(snapshot.nodes().map(({ slot }) => [slot, ask(slot)]));
  return {
    cause: (slot) => ({ kind: "custom", reason: reasons.get(slot) ?? "" }),
    rejects: (slot) => Boolean(reasons.get(slot)),
    // It does not see a node's pods, so evicting them cannot change its mind.
    resolvable: never,
    evidence: (slot) => [{ text: reasons.get(slot) ?? "", field: snapshot.node(slot).state.source }],
  };
}

function scorerOf(name: string, ask: (slot: number) => number, { maxScore }: Release): Scorer {
  const score = (slot: number): number => Math.trunc(ask(slot) / (MAX_SCORE / maxScore));
  return { label: name, score, terms: (slot) => [{ text: `What ${name} returned`, amount: String(ask(slot)) }] };
}

function withPlugins(profile: Profile, plugins: readonly UserPlugin[], objects: PluginObjects): Profile {
  const filters = plugins
    .filter(({ filter }) => filter)
    .map((plugin): Profile["filters"][number] => ({
      name: plugin.name,
      plugin: { filters: (pod, snapshot) => [filterOf(plugin, pod, snapshot, objects)] },
    }));
  const scores = plugins
    .filter(({ score }) => score)
    .map((plugin): Profile["scores"][number] => ({
      name: plugin.name,
      weight: plugin.weight ?? 1,
      localKey: undefined,
      score: {
        topic: "custom",
        prepare: (pod, snapshot) =>
          scorerOf(plugin.name, asking(plugin, SCORE, pod, snapshot, objects), profile.release),
      },
    }));
  return {
    ...profile,
    filters: [...profile.filters, ...filters],
    scores: [...profile.scores, ...scores],
    tellsReplicasApart: true,
  };
}

export function withUserPlugins(
  profiles: Profiles,
  plugins: readonly UserPlugin[],
  objects: readonly KubeObject[],
): Profiles {
  const plain = new PluginObjects(objects);
  return new Map(
    [...profiles].map(([name, profile]) => {
      checkPlugins(plugins, profile.release);
      return [name, withPlugins(profile, plugins, plain)];
    }),
  );
}
