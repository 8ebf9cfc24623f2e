// Ways to let the autoscaler remove a node.

import { SCALE_DOWN_DISABLED } from "../../../cluster/autoscaler/eligibility.ts";
import { SAFE_TO_EVICT } from "../../../cluster/autoscaler/pod-rules.ts";
import type { PodState } from "../../../cluster/results/cluster-state.ts";
import { countOf, groupBy } from "../../../model/collections.ts";
import { within } from "../../../model/field.ts";
import { listOf } from "../../../model/phrase.ts";
import type { AutoscalerFlags } from "../../../model/scenario.ts";
import { clusterKnobs } from "../../knobs/cluster.ts";
import { changesFor } from "../../knobs/knob.ts";
import { termsOf } from "../../rules/terms.ts";
import { type KeptNode, keptNodes } from "../troubles.ts";
import { addingBudget, budgetRemedies, budgetsOver } from "./disruption.ts";
import { addressOf, type FailingRun, namesOf } from "./failing-run.ts";
import { type Remedy, remove, set } from "./remedy.ts";
import { ruleRemedies } from "./rules.ts";

const MOST_NODES = 10;

function flagRemedy<Flag extends keyof AutoscalerFlags>(
  flag: Flag,
  value: AutoscalerFlags[Flag],
  givesUp: string,
): Remedy {
  const option = flag.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  const changes = [set({ object: "Scenario", path: ["spec", "autoscaler", flag] }, value)];
  const title = `Run the autoscaler with ${flag}: ${value}`;
  return [
    { title, givesUp: `${givesUp} On a cluster, the flag is --${option}=${value}.`, controlPlane: true, changes },
  ];
}

function kindOf({ workload }: PodState, { simulation }: FailingRun): string | undefined {
  return simulation.timeline().workloads[workload]?.kind;
}

/** A running pod can be annotated as it is; a pod that the run makes has only its template. */
function evictableRemedy(pods: readonly PodState[], givesUp: string, failing: FailingRun): Remedy {
  const metadata = pods.map(({ source }) => ({ ...source, path: [...source.path.slice(0, -1), "metadata"] }));
  const fields = [...new Map(metadata.map((field) => [addressOf(field), field])).values()];
  const templates = pods.flatMap((pod) => failing.templateOf(pod) ?? []);
  const isPassing = pods.some((pod) => pod.source.object.startsWith("Pod/") && kindOf(pod, failing) !== "Pod");
  return [
    {
      title: `Mark ${namesOf(templates)} safe to evict`,
      givesUp: isPassing
        ? `${givesUp} Put the annotation in the workload's template too, or new pods will lack it.`
        : givesUp,
      changes: fields.map((field) => set(within(field, "annotations", SAFE_TO_EVICT), "true")),
    },
  ];
}

function systemBudgetRemedy(pods: readonly PodState[], failing: FailingRun): Remedy {
  const { workloads } = failing.simulation.timeline();
  const exposed = pods.filter((pod) => kindOf(pod, failing) !== "Pod" && budgetsOver(pod, failing).length === 0);
  const budgets = [...groupBy(exposed, ({ workload }) => workload)].flatMap(([workload, [pod]]) => {
    const template = pod && failing.templateOf(pod);
    const { name } = workloads[workload]!;
    return template ? { name, changes: addingBudget(template, name, { maxUnavailable: 1 }, failing) } : [];
  });
  return [
    {
      title: `Give ${listOf(
        budgets.map(({ name }) => name),
        3,
      )} a disruption budget`,
      givesUp: "The autoscaler may restart them, one pod at a time. One that has a single replica is down meanwhile.",
      changes: budgets.flatMap(({ changes }) => changes),
    },
  ];
}

/** The autoscaler names only a node's first blocker, so each remedy takes in the other pods of its kind there. */
function remediesFor(reason: string, kept: readonly KeptNode[], failing: FailingRun): Remedy[] {
  const nodes = new Set(kept.map(({ node }) => node));
  const pods = failing.clusterState.pods.filter(
    (pod) => nodes.has(pod.node ?? "") && kindOf(pod, failing) !== "DaemonSet",
  );
  const named = kept.flatMap(({ pod }) => failing.pod(pod) ?? []);
  const replicasOf = (pod: PodState): number =>
    countOf(failing.clusterState.pods, ({ workload }) => workload === pod.workload);
  const alike = (test: (pod: PodState) => unknown): PodState[] =>
    pods.filter((pod) => named.includes(pod) || test(pod));
  switch (reason) {
    case "UnmovableKubeSystemPod":
      return [
        systemBudgetRemedy(
          alike(({ template }) => template.namespace === "kube-system"),
          failing,
        ),
        flagRemedy(
          "skipNodesWithSystemPods",
          false,
          "Any kube-system pod may be restarted, with no budget to pace it.",
        ),
      ];
    case "LocalStorageRequested": {
      const storing = alike(({ template }) =>
        template.spec.volumes?.some(({ emptyDir, hostPath }) => emptyDir || hostPath),
      );
      return [
        evictableRemedy(storing, "What it keeps on the node's disk is lost when it moves.", failing),
        flagRemedy("skipNodesWithLocalStorage", false, "Any pod may lose what it keeps on its node's disk."),
      ];
    }
    case "NotReplicated": {
      const isLone = (pod: PodState): boolean => kindOf(pod, failing) === "Pod";
      const marked = alike((pod) => isLone(pod) || named.some(({ workload }) => workload === pod.workload));
      const loss = marked.some(isLone)
        ? "A pod without a controller is deleted for good."
        : "It may be restarted at any time.";
      const flag = flagRemedy(
        "skipNodesWithCustomControllerPods",
        false,
        "Any operator's pod may be restarted, as far as its budget allows.",
      );
      return [evictableRemedy(marked, loss, failing), named.every(isLone) ? [] : flag];
    }
    case "NotSafeToEvictAnnotation":
      return [
        evictableRemedy(
          alike((pod) => named.some(({ workload }) => workload === pod.workload)),
          "It may be interrupted, which someone asked to prevent.",
          failing,
        ),
      ];
    case "NotEnoughPdb":
      return named.flatMap((pod) => [...budgetRemedies(pod, replicasOf(pod), failing)]);
    case "MinReplicasReached":
      return [flagRemedy("minReplicaCount", 0, "A workload's only pod may be moved, and is down meanwhile.")];
    case "ScaleDownDisabledAnnotation": {
      const changes = failing.clusterState.nodes
        .filter(({ name }) => nodes.has(name))
        .map(({ source }) => remove(within(source, "metadata", "annotations", SCALE_DOWN_DISABLED)));
      return [
        [
          {
            title: `Take scale-down-disabled off ${listOf([...nodes])}`,
            givesUp: "Whatever it was being kept for.",
            changes,
          },
        ],
      ];
    }
    default: {
      const rules = pods
        .flatMap((pod) => failing.templateOf(pod) ?? [])
        .flatMap((template) => termsOf(template).map((term) => ({ template, term })))
        .filter(({ term }) =>
          term.kind === "spread" ? term.term.whenUnsatisfiable === "DoNotSchedule" : !("weight" in term),
        );
      return ruleRemedies(rules, Math.max(0, ...pods.map(replicasOf)), failing);
    }
  }
}

export function keptNodeRemedies(failing: FailingRun): Remedy[] {
  const byReason = groupBy(keptNodes(failing.simulation), ({ reason }) => reason);
  return [...byReason].flatMap(([reason, kept]) => remediesFor(reason, kept.slice(0, MOST_NODES), failing));
}

export function thresholdRemedy({ manifest }: FailingRun): Remedy {
  return clusterKnobs(manifest.objects)
    .filter(({ kind }) => kind === "threshold")
    .flatMap((knob) =>
      [0.6, 0.7, 0.8, 0.9]
        .filter((share) => share > Number(knob.value))
        .map((share) => ({
          title: `Let the autoscaler remove nodes that are up to ${Math.round(share * 100)}% requested`,
          givesUp: "Pods are moved more often, and there is less room to spare.",
          controlPlane: true,
          changes: changesFor(knob, share),
        })),
    );
}
