// Counts what a scenario's steps will cost before they run, so that a run past the limit is refused at once.
import { findByName } from "../../model/find-by-name.ts";
import { keyOf } from "../../model/objects.ts";
import type { Step } from "../../model/scenario.ts";
import type { Controller } from "../controllers/controller.ts";
import { checkLimit } from "../state/refusal.ts";

interface Size {
  key: string;
  kind: string;
  replicas: number;
  /** As the last `apply` gave it. */
  template?: string;
}

/** Rollouts are taken to finish. What a drain or an outage moves cannot be known yet, and is not counted. */
export function checkEventsAhead(steps: readonly Step[], controllers: readonly Controller[], toPlace: number): void {
  const sizes = controllers
    .filter(({ record }) => record.kind !== "Pod")
    .map((controller): Size => ({ key: controller.key, kind: controller.record.kind, replicas: controller.desired() }));
  function named({ workload, kind }: { workload: string; kind?: string }): Size | undefined {
    return findByName(sizes, workload, ({ key }) => key).find((size) => !kind || size.kind === kind);
  }
  function resize(size: Size | undefined, replicas: number): number {
    const change = size ? Math.abs(replicas - size.replicas) : 0;
    if (size) size.replicas = replicas;
    return change;
  }
  function eventsOf(step: Step): number {
    if ("restart" in step) return 2 * (named(step.restart)?.replicas ?? 0);
    if ("scale" in step) return resize(named(step.scale), step.scale.replicas);
    if (!("apply" in step)) return 0;
    const { kind, spec } = step.apply;
    const key = keyOf(step.apply);
    const size = named({ workload: key, kind }) ?? sizes[sizes.push({ key, kind, replicas: 0 }) - 1]!;
    const [before, template] = [size.replicas, JSON.stringify(spec.template)];
    const rolls = size.template !== undefined && size.template !== template;
    size.template = template;
    const change = resize(size, ("replicas" in spec ? spec.replicas : undefined) ?? before);
    return rolls ? before + size.replicas : change;
  }
  let events = toPlace;
  for (const [index, step] of steps.entries()) {
    events += eventsOf(step);
    checkLimit("events", events, { object: "Scenario", path: ["spec", "steps", index] });
  }
}
