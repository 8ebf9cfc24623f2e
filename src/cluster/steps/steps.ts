import { formatDuration, parseDuration } from "../../model/duration.ts";
import { type FieldRef, idOf, within } from "../../model/field.ts";
import { LIKE, podsOfKind } from "../../model/kinds.ts";
import { isWorkload, keyOf } from "../../model/objects.ts";
import { ownerKindOf } from "../../model/provenance.ts";
import { withinRange } from "../../model/replica-range.ts";
import type { NodeOrZone, Step, StepArguments, StepVerb } from "../../model/scenario.ts";
import { selectorOf } from "../../model/selector.ts";
import { formatTaint } from "../../model/taint.ts";
import { UNSCHEDULABLE_TAINT } from "../../model/well-known.ts";
import type { Workload } from "../../model/workloads.ts";
import { keyOfSelector } from "../../scheduler/query.ts";
import { type Controller, definitionOf } from "../controllers/controller.ts";
import { keepInRange } from "../controllers/horizontal-autoscaler.ts";
import { createController } from "../controllers/start.ts";
import { addTaints, removeTaints } from "../controllers/taint-eviction.ts";
import { relabelled } from "../state/make-nodes.ts";
import type { Work } from "../state/pods-and-nodes.ts";
import { checkLimit, Refusal } from "../state/refusal.ts";
import { hasLostItsNodes, nodeNamed, nodesAt, podNamed, type StepContext, workloadNamed } from "./context.ts";
import { deschedule } from "./deschedule.ts";
import { cordon, drain } from "./drain.ts";
import { fail, recover } from "./outage.ts";
import { resize } from "./resize.ts";
import { upgrade } from "./upgrade.ts";

interface StepKind<Arguments> {
  title(args: Arguments): string;
  /** A change that is made at once. */
  run?(args: Arguments, context: StepContext): void;
  /** Work during which the cluster reacts. It settles afterwards either way. */
  play?(args: Arguments, context: StepContext): Work;
}

function placeName({ node, zone }: NodeOrZone): string {
  return node ?? `zone ${zone}`;
}

function changed(controller: Controller, { reconciler, field }: StepContext): void {
  const { cluster } = reconciler.plane;
  checkLimit(
    "pods",
    cluster.owners.reduce((sum, owner) => sum + owner.desired(), 0),
    field,
  );
  cluster.stale.add(controller);
}

/** The API server refuses to change the selector of a workload under apps/v1. */
function checkSelector(applied: Workload, { reconciler, field }: StepContext): void {
  const { objects, scenario } = reconciler.plane;
  const steps = (scenario.steps ?? []).flatMap((step) => ("apply" in step ? step.apply : []));
  const first = [...objects.filter(isWorkload), ...steps].find((object) => idOf(object) === idOf(applied));
  const selectorKey = (object: Workload | undefined): string | undefined =>
    object?.apiVersion === "apps/v1" && object.kind !== "Job" && object.kind !== "ReplicationController"
      ? keyOfSelector(selectorOf(object.spec.selector))
      : undefined;
  const [before, after] = [selectorKey(first), selectorKey(applied)];
  if (before === undefined || after === undefined || before === after) return;
  const message = `The selector of a ${applied.kind} cannot be changed. Keep it, or give the new workload another name.`;
  throw new Refusal("immutable-selector", message, within(field, "spec", "selector"));
}

const STEPS: { [Verb in StepVerb]: StepKind<StepArguments[Verb]> } = {
  scale: {
    title: ({ workload, replicas }) => `Scale ${workload} to ${replicas}`,
    run({ workload, kind, replicas }, context) {
      const controller = workloadNamed({ workload, kind }, context);
      if (!controller.scale)
        throw new Refusal(
          "cannot-scale",
          `${workload} is a ${controller.record.kind}, which has no replica count.`,
          within(context.field, "workload"),
        );
      controller.scale(replicas);
      const { autoscaled } = controller.record;
      const { notes } = context.playedStep;
      if (controller.desired() < replicas)
        notes.push(`A Job runs no more pods than it has completions left: ${controller.desired()}.`);
      if (autoscaled && withinRange(replicas, autoscaled) !== replicas)
        notes.push(`On a cluster, its ${autoscaled.by} would bring it back to ${withinRange(replicas, autoscaled)}.`);
      changed(controller, context);
    },
  },
  restart: {
    title: ({ workload }) => `Restart ${workload}`,
    run(target, context) {
      const controller = workloadNamed(target, context);
      if (podsOfKind(controller.record)?.rolls === false)
        context.playedStep.notes.push(
          `A ${controller.record.kind} has no rollout, so its pods are deleted one by one.`,
        );
      controller.restart?.();
      context.reconciler.plane.cluster.stale.add(controller);
    },
  },
  apply: {
    title: ({ metadata }) => `Apply ${metadata.name}`,
    run(object, context) {
      const { controllers, plane } = context.reconciler;
      const definition = definitionOf(object, context.field);
      const existing = controllers.find(
        ({ key, record }) => key === keyOf(object) && record.kind === ownerKindOf(object),
      );
      checkSelector(object, context);
      if (existing && !LIKE[object.kind].rolls)
        context.playedStep.notes.push(
          `A ${object.kind} has no rollout, so the pods that it has keep their old template.`,
        );
      if (existing) plane.cluster.undo.save(existing);
      existing?.apply?.(definition);
      const controller = existing ?? createController(plane, definition);
      const note = keepInRange(controller);
      if (note) context.playedStep.notes.push(note);
      if (!existing) controllers.push(controller);
      changed(controller, context);
    },
  },
  delete: {
    title: ({ pod, node }) => `Delete ${pod ?? node}`,
    run({ pod = "", node }, context) {
      const { cluster } = context.reconciler.plane;
      if (node !== undefined) return cluster.removeNode(nodeNamed(node, context));
      const named = podNamed(pod, context);
      cluster.deletePod(named, "deleted");
      if (!named.gone)
        context.playedStep.notes.push("Its node is down, so it stays Terminating: --force is not assumed.");
    },
  },
  cordon: {
    title: ({ node }) => `Cordon ${node}`,
    run: ({ node }, context) => cordon(context.reconciler.plane.cluster, nodeNamed(node, context)),
  },
  uncordon: {
    title: ({ node }) => `Uncordon ${node}`,
    run: ({ node }, context) =>
      removeTaints(context.reconciler.plane.cluster, nodeNamed(node, context), [UNSCHEDULABLE_TAINT], {
        unschedulable: false,
      }),
  },
  drain: {
    title: ({ node }) => `Drain ${node}`,
    play: ({ node }, context) => drain(nodeNamed(node, context), context),
  },
  taint: {
    title: ({ node, ...taint }) => `Taint ${node} ${formatTaint(taint)}`,
    run: ({ node, ...taint }, context) =>
      addTaints(context.reconciler.plane.cluster, nodeNamed(node, context), [taint]),
  },
  untaint: {
    title: ({ node, key }) => `Take the taint ${key} off ${node}`,
    run({ node: name, key }, context) {
      const node = nodeNamed(name, context);
      if (!node.state.taints.some((taint) => taint.key === key))
        context.playedStep.notes.push(`${name} has no taint of the key ${key}.`);
      removeTaints(context.reconciler.plane.cluster, node, [key]);
    },
  },
  label: {
    title: ({ node }) => `Relabel ${node}`,
    run({ node: name, labels }, context) {
      const node = nodeNamed(name, context);
      context.reconciler.plane.cluster.changeNode(node, { labels: relabelled(node.state.labels, labels) });
    },
  },
  fail: {
    title: (place) => `Fail ${placeName(place)}`,
    run({ zone }, { reconciler }) {
      if (zone !== undefined) reconciler.plane.cluster.failedZones.add(zone);
    },
    play: (place, context) => fail(nodesAt(place, context), context),
  },
  recover: {
    title: (place) => `Recover ${placeName(place)}`,
    run(place, context) {
      if (!hasLostItsNodes(place, context)) recover(nodesAt(place, context), context);
      else
        context.playedStep.notes.push(
          `No node comes back: ${placeName(place)} was ${place.zone === undefined ? "removed" : "emptied"} before this step. New nodes can take its place.`,
        );
      if (place.zone !== undefined) context.reconciler.plane.cluster.failedZones.delete(place.zone);
    },
  },
  upgrade: { title: ({ pool }) => `Upgrade ${pool}`, play: upgrade },
  resize: { title: ({ pool, count }) => `Resize ${pool} to ${count}`, run: resize },
  deschedule: { title: () => "Deschedule", play: (_, context) => deschedule(context) },
  wait: {
    title: (duration) => `Wait ${formatDuration(parseDuration(duration))}`,
    play: (duration, { reconciler }) => reconciler.wait(parseDuration(duration)),
  },
};

export interface PreparedStep {
  title: string;
  /** The step's arguments. */
  field: FieldRef;
  run(context: StepContext): Work;
}

function prepare<Verb extends StepVerb>(verb: Verb, args: StepArguments[Verb], entry: FieldRef): PreparedStep {
  const kind: StepKind<StepArguments[Verb]> = STEPS[verb];
  return {
    title: kind.title(args),
    field: within(entry, verb),
    *run(context) {
      kind.run?.(args, context);
      yield* kind.play?.(args, context) ?? [];
    },
  };
}

export function prepareStep(step: Step, index: number): PreparedStep {
  const [[verb, args]] = Object.entries(step) as [[StepVerb, StepArguments[StepVerb]]];
  return prepare(verb, args, { object: "Scenario", path: ["spec", "steps", index] });
}
