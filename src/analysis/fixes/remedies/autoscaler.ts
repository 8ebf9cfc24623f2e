// Ways to let the autoscaler remove a node.

import { SCALE_DOWN_DISABLED } from "../../../cluster/autoscaler/eligibility.ts";
import { SAFE_TO_EVICT } from "../../../cluster/autoscaler/pod-rules.ts";
import type { CensusPod } from "../../../cluster/census.ts";
import { countOf, groupBy } from "../../../model/collections.ts";
import { within } from "../../../model/field.ts";
import { listOf } from "../../../model/phrase.ts";
import type { AutoscalerFlags } from "../../../model/scenario.ts";
import { clusterKnobs } from "../../knobs/cluster.ts";
import { changesFor } from "../../knobs/knob.ts";
import { termsOf } from "../../rules/terms.ts";
import { type KeptNode, keptNodes } from "../troubles.ts";
import { addingBudget, budgetRemedies, budgetsOver } from "./disruption.ts";
import { type Remedy, remove, set } from "./remedy.ts";
import { ruleRemedies } from "./rules.ts";
import { addressOf, namesOf, type Scene } from "./scene.ts";

const MOST_NODES = 10;

function flagRemedy<Flag extends keyof AutoscalerFlags>(
  flag: Flag,
  value: AutoscalerFlags[Flag],
  givesUp: string,
): Remedy {
  const option = flag.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  const changes = [set({ object: "Scenario", path: ["spec", "autoscaler", flag] }, value)];
  return [{ title: `Run the autoscaler with --${option}=${value}`, givesUp, controlPlane: true, changes }];
}

function kindOf({ workload }: CensusPod, { simulation }: Scene): string | undefined {
  return simulation.timeline().workloads[workload]?.kind;
}

/** A running pod can be annotated as it is; a pod that the run makes has only its template. */
function evictableRemedy(pods: readonly CensusPod[], givesUp: string, scene: Scene): Remedy {
  const metadata = pods.map(({ source }) => ({ ...source, path: [...source.path.slice(0, -1), "metadata"] }));
  const fields = [...new Map(metadata.map((field) => [addressOf(field), field])).values()];
  const templates = pods.flatMap((pod) => scene.templateOf(pod) ?? []);
  const isPassing = pods.some((pod) => pod.source.object.startsWith("Pod/") && kindOf(pod, scene) !== "Pod");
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

function systemBudgetRemedy(pods: readonly CensusPod[], scene: Scene): Remedy {
  const { workloads } = scene.simulation.timeline();
  const exposed = pods.filter((pod) => kindOf(pod, scene) !== "Pod" && budgetsOver(pod, scene).length === 0);
  const budgets = [...groupBy(exposed, ({ workload }) => workload)].flatMap(([workload, [pod]]) => {
    const template = pod && scene.templateOf(pod);
    const { name } = workloads[workload]!;
    return template ? { name, changes: addingBudget(template, name, { maxUnavailable: 1 }, scene) } : [];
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
function remediesFor(reason: string, kept: readonly KeptNode[], scene: Scene): Remedy[] {
  const nodes = new Set(kept.map(({ node }) => node));
  const pods = scene.census.pods.filter((pod) => nodes.has(pod.node ?? "") && kindOf(pod, scene) !== "DaemonSet");
  const named = kept.flatMap(({ pod }) => scene.pod(pod) ?? []);
  const replicasOf = (pod: CensusPod): number =>
    countOf(scene.census.pods, ({ workload }) => workload === pod.workload);
  const alike = (test: (pod: CensusPod) => unknown): CensusPod[] =>
    pods.filter((pod) => named.includes(pod) || test(pod));
  switch (reason) {
    case "UnmovableKubeSystemPod":
      return [
        systemBudgetRemedy(
          alike(({ template }) => template.namespace === "kube-system"),
          scene,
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
        evictableRemedy(storing, "What it keeps on the node's disk is lost when it moves.", scene),
        flagRemedy("skipNodesWithLocalStorage", false, "Any pod may lose what it keeps on its node's disk."),
      ];
    }
    case "NotReplicated":
      return [
        evictableRemedy(
          alike((pod) => kindOf(pod, scene) === "Pod"),
          "A pod without a controller is deleted for good.",
          scene,
        ),
      ];
    case "NotSafeToEvictAnnotation":
      return [
        evictableRemedy(
          alike((pod) => named.some(({ workload }) => workload === pod.workload)),
          "It may be interrupted, which someone asked to prevent.",
          scene,
        ),
      ];
    case "NotEnoughPdb":
      return named.flatMap((pod) => [...budgetRemedies(pod, replicasOf(pod), scene)]);
    case "MinReplicasReached":
      return [flagRemedy("minReplicaCount", 0, "A workload's only pod may be moved, and is down meanwhile.")];
    case "ScaleDownDisabledAnnotation": {
      const changes = scene.census.nodes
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
        .flatMap((pod) => scene.templateOf(pod) ?? [])
        .flatMap((template) => termsOf(template).map((term) => ({ template, term })))
        .filter(({ term }) =>
          term.kind === "spread" ? term.term.whenUnsatisfiable === "DoNotSchedule" : !("weight" in term),
        );
      return ruleRemedies(rules, Math.max(0, ...pods.map(replicasOf)), scene);
    }
  }
}

export function keptNodeRemedies(scene: Scene): Remedy[] {
  const byReason = groupBy(keptNodes(scene.simulation), ({ reason }) => reason);
  return [...byReason].flatMap(([reason, kept]) => remediesFor(reason, kept.slice(0, MOST_NODES), scene));
}

export function thresholdRemedy({ manifest }: Scene): Remedy {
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
