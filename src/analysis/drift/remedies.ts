// The ways back into balance: a restart, the fewest pods to delete, or a pass of the descheduler.
import type { Change } from "../../manifest/patch.ts";
import {
  type DeschedulerArgs,
  type DeschedulerPolicy,
  type DeschedulerStrategy,
  STRATEGY_POINTS,
} from "../../model/descheduler.ts";
import { within } from "../../model/field.ts";
import { KINDS, podsOfKind } from "../../model/kinds.ts";
import { ofKind } from "../../model/objects.ts";
import { bareName, listOf, plural, shortName } from "../../model/phrase.ts";
import type { WorkloadRecord } from "../../model/timeline.ts";
import { POD_TEMPLATE_HASH, REQUIRED } from "../../model/well-known.ts";
import { addSteps } from "../edits/steps.ts";
import { FailingRun } from "../fixes/remedies/failing-run.ts";
import { type Proposal, type Remedy, set } from "../fixes/remedies/remedy.ts";
import type { Aim } from "../fixes/verify.ts";
import { workloadKey } from "../run/placement.ts";
import type { Subject } from "../run/rerun.ts";
import { type Drift, driftOf } from "./drift.ts";
import { driftSentence } from "./words.ts";

type Run = Pick<Subject, "manifest" | "simulation">;

const MOST_PASSES = 3;

/** No strategy looks at pod affinity. */
function strategyFor({ kind, required }: Drift): [DeschedulerStrategy, DeschedulerArgs] | undefined {
  if (kind === "node") return ["RemovePodsViolatingNodeAffinity", { nodeAffinityType: [REQUIRED] }];
  if (kind === "anti-affinity") return ["RemovePodsViolatingInterPodAntiAffinity", {}];
  const args = required ? {} : { constraints: ["DoNotSchedule", "ScheduleAnyway"] };
  return kind === "spread" ? ["RemovePodsViolatingTopologySpreadConstraint", args] : undefined;
}

function policyRemedy(drift: Drift, { namespace }: WorkloadRecord, { manifest }: Run): Remedy {
  const [strategy, args] = strategyFor(drift) ?? [];
  if (!strategy) return [];
  const profile = {
    name: "rebalance",
    pluginConfig: [{ name: strategy, args: { ...args, namespaces: { include: [namespace] } } }],
    plugins: { [STRATEGY_POINTS[strategy]]: { enabled: [strategy] } },
  };
  const policy: DeschedulerPolicy = {
    apiVersion: KINDS.DeschedulerPolicy.apiVersion,
    kind: "DeschedulerPolicy",
    profiles: [profile],
  };
  const [existing] = ofKind(manifest.objects, "DeschedulerPolicy");
  const isEnabled = existing?.profiles?.some(({ plugins }) =>
    plugins?.[STRATEGY_POINTS[strategy]]?.enabled?.includes(strategy),
  );
  const adding: Change = existing
    ? { op: "append", field: { object: "DeschedulerPolicy", path: ["profiles"] }, value: profile }
    : { op: "add", object: policy };
  return Array.from({ length: MOST_PASSES }, (_, more) => ({
    title: `Run the descheduler with ${strategy}${more > 0 ? `, for ${more + 1} passes` : ""}`,
    givesUp: "It must be installed, and evicts whenever the rule drifts again, as far as budgets allow.",
    changes: [
      ...(isEnabled ? [] : [adding]),
      ...addSteps(Array.from({ length: more + 1 }, () => ({ deschedule: {} }))).changes,
    ],
  }));
}

/** A rollout counts the old pods too, and so can end as uneven as it began, unless each revision is spread alone. */
function restartRemedy(drift: Drift, record: WorkloadRecord, { manifest, simulation }: Run): Remedy {
  if (!podsOfKind(record)?.rolls) return [];
  const name = shortName(workloadKey(record));
  const restart: Proposal = {
    title: `Restart ${name}`,
    givesUp: `Every pod is replaced: kubectl rollout restart ${record.kind.toLowerCase()}/${record.name} -n ${record.namespace}. It can drift again.`,
    changes: addSteps([{ restart: { workload: name } }]).changes,
  };
  const template =
    drift.kind === "spread" &&
    record.kind === "Deployment" &&
    new FailingRun(manifest, simulation).templateOf(drift.pods[0]!);
  const index = Number(drift.field.path.at(-1));
  if (!template || template.spec.topologySpreadConstraints?.[index]?.matchLabelKeys) return [restart];
  const byRevision = set(within(template.specField, "topologySpreadConstraints", index, "matchLabelKeys"), [
    POD_TEMPLATE_HASH,
  ]);
  return [
    restart,
    {
      ...restart,
      title: `Spread each revision of ${name} by itself, and restart it`,
      changes: [byRevision, ...restart.changes],
    },
  ];
}

function deletionRemedy({ pods }: Drift, { namespace, kind }: WorkloadRecord): Remedy {
  if (kind === "Pod") return [];
  const names = pods.map(({ key }) => bareName(key));
  return [
    {
      title: `Delete ${pods.length <= 3 ? listOf(names) : plural(pods.length, "pod")}, the fewest that must move`,
      givesUp: `A step by hand, which no budget holds back: kubectl delete pod ${names.join(" ")} -n ${namespace}. It can drift again.`,
      changes: addSteps(pods.map(({ key }) => ({ delete: { pod: shortName(key) } }))).changes,
      namesPods: true,
    },
  ];
}

export function driftRemedies(drift: Drift, run: Run): Remedy[] {
  const record = run.simulation.timeline().workloads[drift.workload]!;
  return [deletionRemedy(drift, record), restartRemedy(drift, record, run), policyRemedy(drift, record, run)];
}

/** What to hand to `fixesOf`, so that it mends this drift. */
export function driftAim(drift: Drift, subject: Subject): Aim {
  const key = workloadKey(subject.simulation.timeline().workloads[drift.workload]!);
  return {
    key: `drift ${key}`,
    risk: {
      text: driftSentence(drift, key),
      remedies: driftRemedies(drift, subject),
      remainsIn: (_, simulation) =>
        driftOf(simulation.clusterState()).some(
          ({ workload, kind }) =>
            kind === drift.kind && workloadKey(simulation.timeline().workloads[workload]!) === key,
        ),
    },
  };
}
