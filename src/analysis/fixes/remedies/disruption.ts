// Rollout strategies, disruption budgets and replica counts.

import { allowancesOf } from "../../../cluster/controllers/rolling-update.ts";
import { POD_INDEX, POD_NAME } from "../../../cluster/controllers/stateful-set.ts";
import type { PodState } from "../../../cluster/results/cluster-state.ts";
import type { Change } from "../../../manifest/patch.ts";
import { fieldOf, within } from "../../../model/field.ts";
import { keyOf, namespaceOf, ofKind, type PodDisruptionBudget } from "../../../model/objects.ts";
import { plural, shortName } from "../../../model/phrase.ts";
import type { LabelSelector } from "../../../model/pod.ts";
import { provenanceOf } from "../../../model/provenance.ts";
import { matches, selectorOf } from "../../../model/selector.ts";
import { CONTROLLER_REVISION_HASH, POD_TEMPLATE_HASH } from "../../../model/well-known.ts";
import { changesFor } from "../../knobs/knob.ts";
import { sizeKnobs } from "../../knobs/workload.ts";
import type { WrittenTemplate } from "../../rules/templates.ts";
import { type FailingRun, nameOf } from "./failing-run.ts";
import { doses, type Remedy, remove, set } from "./remedy.ts";

const PASSING_LABELS = [POD_TEMPLATE_HASH, CONTROLLER_REVISION_HASH, POD_INDEX, POD_NAME];

/** The selector of a workload's pods, in every revision. */
export function selectorFor({ owner, labels }: WrittenTemplate): LabelSelector {
  if (owner.kind === "Deployment" || owner.kind === "StatefulSet" || owner.kind === "DaemonSet")
    return owner.spec.selector;
  return { matchLabels: Object.fromEntries(Object.entries(labels).filter(([key]) => !PASSING_LABELS.includes(key))) };
}

/** Ways for a rollout to make room for itself. */
export function rolloutRemedies(template: WrittenTemplate, replicas: number): Remedy[] {
  const { owner, ownerField } = template;
  const name = nameOf(template);
  if (owner.kind === "DaemonSet") {
    const allowing = (maxUnavailable: number): Change[] => [
      set(within(ownerField, "spec", "updateStrategy", "rollingUpdate"), { maxSurge: 0, maxUnavailable }),
    ];
    const givesUp = "Each node is without its pod for a moment.";
    return [
      [{ title: `Roll ${name} without a surge`, givesUp, changes: allowing(1) }],
      doses(replicas).map((more) => ({
        title: `Set maxUnavailable of ${name} to ${more + 1}`,
        givesUp: `During a rollout ${more + 1} nodes may be without their pod, those that are down included.`,
        changes: allowing(more + 1),
      })),
    ];
  }
  if (owner.kind !== "Deployment") return [];
  if (owner.spec.paused) {
    const givesUp = "Whatever has changed since it was paused is rolled out.";
    return [[{ title: `Resume ${name}`, givesUp, changes: [remove(within(ownerField, "spec", "paused"))] }]];
  }
  if (owner.spec.strategy?.type === "Recreate") return [];
  const strategy = within(ownerField, "spec", "strategy");
  const { unavailable } = allowancesOf(owner, replicas);
  const allowing = doses(replicas - unavailable).map((more) => {
    const left = replicas - unavailable - more;
    return {
      title: `Set maxUnavailable of ${name} to ${unavailable + more}`,
      givesUp:
        left > 0
          ? `During a rollout as few as ${left} of ${replicas} pods are available.`
          : `${name} may be down during a rollout.`,
      changes: [set(within(strategy, "rollingUpdate", "maxUnavailable"), unavailable + more)],
    };
  });
  const recreating = {
    title: `Roll ${name} with the Recreate strategy`,
    givesUp: `All old pods stop before any new one starts, so ${name} is down during every rollout.`,
    changes: [set(strategy, { type: "Recreate" })],
  };
  return [allowing, [recreating]];
}

/** The opposite: a rollout that keeps more pods available. */
export function gentleRolloutRemedy(template: WrittenTemplate, spare: number): Remedy {
  const { owner, ownerField } = template;
  if (owner.kind !== "Deployment" || spare < 0) return [];
  const { maxSurge = "25%" } = owner.spec.strategy?.rollingUpdate ?? {};
  const needsSurge = spare === 0 && Number.parseInt(String(maxSurge), 10) === 0;
  const rollingUpdate = {
    ...owner.spec.strategy?.rollingUpdate,
    maxUnavailable: spare,
    ...(needsSurge && { maxSurge: 1 }),
  };
  return [
    {
      title: `Roll ${nameOf(template)} with maxUnavailable ${spare}`,
      givesUp: "Rollouts are slower, and need room for old and new pods at once.",
      changes: [set(within(ownerField, "spec", "strategy"), { type: "RollingUpdate", rollingUpdate })],
    },
  ];
}

export function replicasRemedy(template: WrittenTemplate, most: number): Remedy {
  return sizeKnobs(template).flatMap((knob) =>
    doses(most).map((more) => ({
      title: `Run ${plural(Number(knob.value) + more, "replica")} of ${nameOf(template)}`,
      givesUp: `Room for ${plural(more, "more pod")}.`,
      changes: changesFor({ ...knob, group: "" }, Number(knob.value) + more),
    })),
  );
}

export function budgetsOver({ template }: PodState, { manifest }: FailingRun): PodDisruptionBudget[] {
  return ofKind(manifest.objects, "PodDisruptionBudget").filter(
    (budget) =>
      namespaceOf(budget) === template.namespace && matches(selectorOf(budget.spec?.selector), template.labels),
  );
}

/** Nothing for pods without labels, since an empty selector would cover their whole namespace. */
export function addingBudget(
  template: WrittenTemplate,
  name: string,
  spec: PodDisruptionBudget["spec"],
  failing: FailingRun,
): Change[] {
  const selector = selectorFor(template);
  if (!selectorOf(selector)?.length) return [];
  const { namespace } = template.owner.metadata;
  const isTaken = ofKind(failing.manifest.objects, "PodDisruptionBudget").some(
    (budget) => keyOf(budget) === `${template.namespace}/${name}`,
  );
  const metadata = { name: isTaken ? `${name}-pods` : name, ...(namespace && { namespace }) };
  return [
    {
      op: "add",
      object: { apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata, spec: { ...spec, selector } },
    },
  ];
}

/** A listed status would go on speaking for the old spec. */
function rewriting(budget: PodDisruptionBudget, changes: Change[]): Change[] {
  return budget.status && !provenanceOf(budget).madeBy ? [...changes, remove(fieldOf(budget, "status"))] : changes;
}

/** The workloads under the budget whose owner it cannot ask for their number. */
function unscaledUnder(budget: PodDisruptionBudget, { clusterState, simulation }: FailingRun): Set<number> {
  const { workloads } = simulation.timeline();
  const selector = selectorOf(budget.spec?.selector);
  const unscaled = clusterState.pods.filter(
    ({ workload, template }) =>
      workloads[workload]?.hasScale === false &&
      template.namespace === namespaceOf(budget) &&
      matches(selector, template.labels),
  );
  return new Set(unscaled.map(({ workload }) => workload));
}

function narrowingRemedy(budget: PodDisruptionBudget, pod: PodState, failing: FailingRun): Remedy {
  const [template, unscaled] = [failing.templateOf(pod), unscaledUnder(budget, failing)];
  if (!template || unscaled.size === 0 || unscaled.has(pod.workload)) return [];
  return [
    {
      title: `Narrow the selector of the budget ${shortName(keyOf(budget))} to ${nameOf(template)}'s own pods`,
      givesUp: "The other pods that it matched lose its protection.",
      changes: rewriting(budget, [set(fieldOf(budget, "spec", "selector"), selectorFor(template))]),
    },
  ];
}

export function budgetRemedies(pod: PodState, replicas: number, failing: FailingRun): Remedy[] {
  const budgets = budgetsOver(pod, failing);
  const titleOf = (budget: PodDisruptionBudget): string => `the budget ${shortName(keyOf(budget))}`;
  if (budgets.length > 1)
    return budgets.map((budget) => [
      {
        title: `Remove ${titleOf(budget)}`,
        givesUp: "Pods that only this budget covers lose its protection.",
        changes: [remove(fieldOf(budget))],
      },
    ]);
  // Kubernetes counts maxUnavailable against the scale of the pods' owners, which a lone pod or a Job has not.
  const isLone = failing.simulation.timeline().workloads[pod.workload]?.kind === "Pod";
  const needsCount = isLone || budgets.some((budget) => unscaledUnder(budget, failing).size > 0);
  return budgets.flatMap((budget) => [
    narrowingRemedy(budget, pod, failing),
    doses(replicas).map((most) => {
      const [key, other, value] = needsCount
        ? ["minAvailable", "maxUnavailable", replicas - most]
        : ["maxUnavailable", "minAvailable", most];
      return {
        title: `Set ${key} of ${titleOf(budget)} to ${value}`,
        givesUp:
          most < replicas
            ? `An eviction may leave as few as ${replicas - most} of ${replicas} pods available.`
            : "An eviction may leave no pod available.",
        changes: rewriting(budget, [set(fieldOf(budget, "spec", key), value), remove(fieldOf(budget, "spec", other))]),
      };
    }),
    [
      {
        title: `Let ${titleOf(budget)} give up pods that are not Ready`,
        givesUp: "A pod that was about to become Ready may be evicted.",
        changes: [set(fieldOf(budget, "spec", "unhealthyPodEvictionPolicy"), "AlwaysAllow")],
      },
    ],
  ]);
}
