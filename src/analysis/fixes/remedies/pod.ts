// Changes to a pod that are not about its rules: tolerations, requests, ports, and whatever holds it back untried.
import type { PodState } from "../../../cluster/results/cluster-state.ts";
import type { Change } from "../../../manifest/patch.ts";
import { within } from "../../../model/field.ts";
import { listOf } from "../../../model/phrase.ts";
import type { Taint, Toleration } from "../../../model/pod.ts";
import { amountOf } from "../../../model/quantity.ts";
import { formatTaint, isTolerated } from "../../../model/taint.ts";

import { changesFor } from "../../knobs/knob.ts";
import { requestKnobs } from "../../knobs/workload.ts";
import type { WrittenTemplate } from "../../rules/templates.ts";
import { nameOf } from "./failing-run.ts";
import { type Remedy, remove } from "./remedy.ts";

/** These say that a node is unwell or on its way out. A pod that tolerates one is placed, but not mended. */
export function isConditionTaint({ key }: Taint): boolean {
  return /^(node\.(cloudprovider\.)?kubernetes\.io\/|(ToBeDeletedBy|DeletionCandidateOf)ClusterAutoscaler$)/.test(key);
}

function tolerationOf({ key, value, effect }: Taint): Toleration {
  return value ? { key, operator: "Equal", value, effect } : { key, operator: "Exists", effect };
}

export function tolerationRemedy(
  template: WrittenTemplate,
  pod: PodState,
  taintsByNode: readonly (readonly Taint[])[],
): Remedy {
  const repels = (taint: Taint): boolean =>
    taint.effect !== "PreferNoSchedule" && !isTolerated(taint, pod.template.spec.tolerations ?? []);
  const byNode = taintsByNode.map((taints) => taints.filter(repels)).filter((taints) => !taints.some(isConditionTaint));
  const all = [...new Map(byNode.flat().map((taint) => [formatTaint(taint), taint])).values()];
  return [...byNode, all].map((taints) => ({
    title: `Let ${nameOf(template)} tolerate ${listOf(taints.map(formatTaint))}`,
    givesUp: "Its pods may use nodes that the taint was meant to keep free, and are not drawn to them.",
    changes: taints.map((taint) => ({
      op: "append",
      field: within(template.specField, "tolerations"),
      value: tolerationOf(taint),
    })),
  }));
}

/** A cut of more than half is another workload, not a small edit. */
export function requestRemedy(template: WrittenTemplate, resources: readonly string[]): Remedy {
  const knobs = requestKnobs(template);
  const cuts = resources.map((resource) => {
    const amount = (value: string | number): number => amountOf(resource, value);
    const [knob] = knobs
      .filter(({ field }) => field.path.at(-1) === resource)
      .sort((a, b) => amount(b.value) - amount(a.value));
    if (!knob) return [];
    const lower = knob.values.filter(
      (value) => amount(value) < amount(knob.value) && 2 * amount(value) >= amount(knob.value),
    );
    return lower.reverse().map((value) => ({
      words: `${knob.label} to ${value}`,
      changes: changesFor({ ...knob, group: "" }, value),
    }));
  });
  const deepest = cuts.flatMap((ladder) => ladder.at(-1) ?? []);
  return [...cuts.flat().map((cut) => [cut]), deepest].map((chosen) => ({
    title: `In ${nameOf(template)}, lower the ${listOf(chosen.map(({ words }) => words))}`,
    givesUp: "Each pod is promised less. Do this only if it really uses less.",
    changes: chosen.flatMap(({ changes }) => changes),
  }));
}

/** On the host's network every container port is a host port, written or not. */
export function hostPortRemedy(template: WrittenTemplate): Remedy {
  const { spec, specField } = template;
  const ports = (["containers", "initContainers"] as const).flatMap((list) =>
    (spec[list] ?? []).flatMap(({ ports = [] }, container) =>
      ports.flatMap(({ hostPort }, port): Change[] =>
        hostPort ? [remove(within(specField, list, container, "ports", port, "hostPort"))] : [],
      ),
    ),
  );
  return [
    {
      title: spec.hostNetwork
        ? `Take ${nameOf(template)} off the host's network`
        : `Take the host port out of ${nameOf(template)}`,
      givesUp: "The pods can no longer be reached at their node's address, so they need a Service.",
      changes: spec.hostNetwork ? [remove(within(specField, "hostNetwork")), ...ports] : ports,
    },
  ];
}

/** For a pod that the scheduler never tried. */
export function holdRemedies(template: WrittenTemplate): Remedy[] {
  const name = nameOf(template);
  const holds = [
    [
      "schedulingGates",
      `Take the scheduling gates off ${name}`,
      "The pods no longer wait for whatever was to lift the gates.",
    ],
    ["schedulerName", `Leave ${name} to the default scheduler`, "Whatever the named scheduler would have done for it."],
    ["nodeName", `Take nodeName out of ${name}`, "The scheduler chooses the node."],
  ] as const;
  return holds
    .filter(([key]) => template.spec[key])
    .map(([key, title, givesUp]) => [{ title, givesUp, changes: [remove(within(template.specField, key))] }]);
}
