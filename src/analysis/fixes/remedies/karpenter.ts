// Ways to let Karpenter launch a node, or remove one.
import type { Stay } from "../../../cluster/karpenter/disruption/stay.ts";
import { ARCH, OS } from "../../../cluster/karpenter/labels.ts";
import type { PodError } from "../../../cluster/karpenter/provisioning/pod-error.ts";
import { formatValueSet, valueSetOf } from "../../../cluster/karpenter/requirements.ts";
import { annotationOf } from "../../../cluster/karpenter/words/node-words.ts";
import type { PodState } from "../../../cluster/results/cluster-state.ts";
import type { ClusterNode } from "../../../cluster/state/pods-and-nodes.ts";
import { countOf, groupBy } from "../../../model/collections.ts";
import { type FieldRef, fieldOf, within } from "../../../model/field.ts";
import {
  CAPACITY_TYPE,
  DO_NOT_DISRUPT,
  type KarpenterFlags,
  type KarpenterNodePool,
} from "../../../model/karpenter.ts";
import { listOf } from "../../../model/phrase.ts";
import { amountOf, formatAmount } from "../../../model/quantity.ts";
import { formatTaint } from "../../../model/taint.ts";
import { heldNodes } from "../../karpenter/held.ts";
import { disruptionChanges } from "../../knobs/karpenter.ts";
import { termsOf } from "../../rules/terms.ts";
import { budgetRemedies } from "./disruption.ts";
import { type FailingRun, nameOf } from "./failing-run.ts";
import { type Remedy, remove, set } from "./remedy.ts";

const MOST_POOLS = 4;
const MOST_NODES = 10;

function flagRemedy(flag: keyof KarpenterFlags, value: string, givesUp: string): Remedy {
  const option = flag.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  const changes = [set({ object: "Scenario", path: ["spec", "karpenter", flag] }, value)];
  return [{ title: `Run Karpenter with --${option}=${value}`, givesUp, controlPlane: true, changes }];
}

function requirementsField(pool: KarpenterNodePool, ...path: (string | number)[]): FieldRef {
  return fieldOf(pool, "spec", "template", "spec", "requirements", ...path);
}

/** All of its limits at once, since any of them may be the next to bind. */
function limitsRemedy(pool: KarpenterNodePool): Remedy {
  const limits = Object.entries(pool.spec.limits ?? {});
  return [1.25, 1.5, 2, 4, 10].map((factor) => {
    const raised = limits.map(([name, limit]) => {
      const unit = { cpu: 1000, memory: 2 ** 30 }[name] ?? 1;
      return [
        name,
        formatAmount(name, Math.ceil((Math.max(unit, amountOf(name, limit)) * factor) / unit) * unit),
      ] as const;
    });
    return {
      title: `Raise the limits of ${pool.metadata.name} to ${listOf(raised.map(([name, amount]) => `${amount} ${name}`))}`,
      givesUp: "The pool can cost more.",
      changes: raised.map(([name, amount]) => set(fieldOf(pool, "spec", "limits", name), Number(amount) || amount)),
    };
  });
}

function caveatOf(key: string): string {
  if (key === CAPACITY_TYPE) return " A spot node can be taken back at short notice.";
  return key === ARCH || key === OS ? " Their images must run on it, which is not checked." : "";
}

function wideningRemedy(pool: KarpenterNodePool, key: string, wanted: string): Remedy {
  const { requirements } = pool.spec.template.spec;
  const index = requirements.findIndex((each) => each.key === key && each.operator === "In");
  const title = `Let ${pool.metadata.name} launch nodes with ${key}=${wanted}`;
  if (index >= 0) {
    const changes = [set(requirementsField(pool, index, "values"), [...(requirements[index]?.values ?? []), wanted])];
    return [{ title, givesUp: `Pods that do not ask for this may get such a node too.${caveatOf(key)}`, changes }];
  }
  const changes = [set(requirementsField(pool), [...requirements, { key, operator: "In", values: [wanted] }])];
  return [
    { title, givesUp: "All its new nodes have the label, and those without it are replaced as drifted.", changes },
  ];
}

function droppingRemedies(pool: KarpenterNodePool): Remedy[] {
  const { requirements } = pool.spec.template.spec;
  return requirements.map((requirement, index) => [
    {
      title: `Take ${formatValueSet(valueSetOf(requirement))} off ${pool.metadata.name}`,
      givesUp: `Any of its pods may get a node that this ruled out.${caveatOf(requirement.key)}`,
      changes: [requirements.length > 1 ? remove(requirementsField(pool, index)) : set(requirementsField(pool), [])],
    },
  ]);
}

function remediesForError(error: PodError, pool: KarpenterNodePool, pod: PodState, failing: FailingRun): Remedy[] {
  const template = failing.templateOf(pod);
  switch (error.kind) {
    case "limits":
    case "node-limit":
      return [limitsRemedy(pool)];
    case "taints": {
      if (!template) return [];
      const tolerations = error.taints.map(({ key, value, effect }) => ({
        key,
        ...(value ? { value } : { operator: "Exists" }),
        effect,
      }));
      const changes = [
        set(within(template.specField, "tolerations"), [...(template.spec.tolerations ?? []), ...tolerations]),
      ];
      const title = `Let ${nameOf(template)} tolerate ${listOf(error.taints.map(formatTaint))}`;
      return [[{ title, givesUp: `It gets nodes of ${pool.metadata.name}, which are meant for other pods.`, changes }]];
    }
    case "incompatible": {
      const { key, complement, values } = error.conflict.wanted;
      const [wanted] = complement ? [] : values;
      return wanted === undefined ? droppingRemedies(pool) : [wideningRemedy(pool, key, wanted)];
    }
    case "min-values":
      return [
        flagRemedy("minValuesPolicy", "BestEffort", "A claim may have fewer types to fall back on."),
        ...droppingRemedies(pool),
      ];
    case "topology": {
      const { field } = error;
      if (error.type !== "topology spread" || !field) return droppingRemedies(pool);
      const changes = [set(within(field, "nodeTaintsPolicy"), "Honor")];
      const title = "Spread only over pools that the pod tolerates, with nodeTaintsPolicy: Honor";
      return [[{ title, givesUp: "The pods may end up in fewer zones.", changes }], ...droppingRemedies(pool)];
    }
    case "no-types":
    case "no-instance-type":
      return droppingRemedies(pool);
    default:
      return [];
  }
}

/** For a Pending pod that Karpenter launches nothing for. */
export function launchRemedies(pod: PodState, failing: FailingRun): Remedy[] {
  const { simulation, position = Infinity } = failing;
  const report = simulation.karpenter?.reports.findLast((each) => each.position <= position && !each.disrupted);
  const [, errors = []] = [...(report?.failed ?? [])].find(([{ index }]) => index === pod.index) ?? [];
  const pools = [...(simulation.karpenter?.setup.objects.values() ?? [])];
  return errors.slice(0, MOST_POOLS).flatMap((error) => {
    const concerned = pools.filter(({ metadata }) => (error.pool ?? metadata.name) === metadata.name);
    return concerned.slice(0, MOST_POOLS).flatMap((pool) => remediesForError(error, pool, pod, failing));
  });
}

function preferenceRemedies({ pod: key }: NonNullable<Stay["preference"]>, failing: FailingRun): Remedy[] {
  const pod = failing.pod(key);
  const template = pod && failing.templateOf(pod);
  const soft = (template ? termsOf(template) : []).filter((term) =>
    term.kind === "spread" ? term.term.whenUnsatisfiable === "ScheduleAnyway" : "weight" in term,
  );
  const dropping = template && {
    title: `Drop the preferences of ${nameOf(template)}`,
    givesUp: "Only the scheduler's built-in spreading keeps its pods apart.",
    changes: soft.map(({ field }) => remove(field)).reverse(),
  };
  const givesUp =
    "Karpenter disregards every pod's preferences. The scheduler still follows them among the nodes that exist.";
  return [dropping ? [dropping] : [], flagRemedy("preferencePolicy", "Ignore", givesUp)];
}

function remediesForStay(stay: Stay, node: ClusterNode, pool: KarpenterNodePool, failing: FailingRun): Remedy[] {
  const { name } = pool.metadata;
  const disruption = (title: string, givesUp: string, field: string, value: unknown): Remedy[] => [
    [{ title, givesUp, changes: disruptionChanges(pool, field, value) }],
  ];
  switch (stay.kind) {
    case "deleting":
      return stay.hold ? remediesForStay(stay.hold, node, pool, failing) : [];
    case "pod-annotation": {
      const { owner } = stay.pod;
      const fields = [...groupBy([...owner.pods].map(annotationOf), ({ object }) => object).values()];
      const changes = fields.map(([field]) => remove(field!));
      return [
        [
          {
            title: `Take do-not-disrupt off ${owner.record.name}`,
            givesUp: "It may be interrupted, which someone asked to prevent.",
            changes,
          },
        ],
      ];
    }
    case "node-annotation": {
      const changes = [remove(within(node.state.source, "metadata", "annotations", DO_NOT_DISRUPT))];
      return [
        [{ title: `Take do-not-disrupt off ${node.state.name}`, givesUp: "Whatever it was being kept for.", changes }],
      ];
    }
    case "pod-budget": {
      const pod = failing.pod(stay.pod.key);
      const replicas = countOf(failing.clusterState.pods, ({ workload }) => workload === pod?.workload);
      return pod ? budgetRemedies(pod, replicas, failing) : [];
    }
    case "never":
      return disruption(
        `Let ${name} consolidate after 5m`,
        "Its pods are moved whenever that saves money.",
        "consolidateAfter",
        "5m",
      );
    case "not-empty":
    case "not-worth-it":
      return disruption(
        `Let ${name} consolidate WhenEmptyOrUnderutilized`,
        "Its pods are moved whenever that saves money.",
        "consolidationPolicy",
        "WhenEmptyOrUnderutilized",
      );
    case "pool-budget": {
      const count = String(stay.taken + 1);
      const changes = pool.spec.disruption?.budgets
        ? [set(within(stay.field, "nodes"), count)]
        : disruptionChanges(pool, "budgets", [{ nodes: count }]);
      return [
        [
          {
            title: `Raise the budget of ${name} to ${count}`,
            givesUp: "Nodes may be disrupted when the budget forbade it.",
            changes,
          },
        ],
      ];
    }
    case "spot-to-spot":
      return [
        flagRemedy(
          "featureGates",
          "SpotToSpotConsolidation=true",
          "The gate is alpha, and spot nodes are replaced more often.",
        ),
      ];
    case "few-spot-types":
    case "min-values":
      return droppingRemedies(pool);
    case "unschedulable":
      return stay.refused[0]!.errors.some(({ kind }) => kind === "limits") ? [limitsRemedy(pool)] : [];
    default:
      return [];
  }
}

/** For the nodes that Karpenter's last pass kept. */
export function consolidationRemedies(failing: FailingRun): Remedy[] {
  const { simulation } = failing;
  return heldNodes(simulation)
    .slice(0, MOST_NODES)
    .flatMap(({ node, stay }) => [
      ...remediesForStay(stay, node, simulation.karpenter!.managed.of(node)!.pool!, failing),
      ...(stay.preference ? preferenceRemedies(stay.preference, failing) : []),
    ]);
}
