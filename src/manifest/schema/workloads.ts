import { LIMITS } from "../../model/limits.ts";
import type { Condition, LabelSelector, PodTemplateSpec } from "../../model/pod.ts";
import type { IntOrPercent } from "../../model/resource.ts";
import { matches, selectorOf } from "../../model/selector.ts";
import type {
  DaemonSet,
  Deployment,
  Job,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
} from "../../model/workloads.ts";
import { FAILURE_ACTIONS } from "../../model/workloads.ts";
import type { Fields } from "../text/value.ts";
import { DNS_LABEL, DNS_SUBDOMAIN } from "./formats.ts";
import { conditions, failureConditions, labels, metadata, TYPE_FIELDS } from "./metadata.ts";
import { podTemplate } from "./pod.ts";
import {
  choice,
  described,
  flag,
  INT32,
  integer,
  list,
  type Schema,
  struct,
  text,
  type ValidationContext,
} from "./schema.ts";
import { labelSelector } from "./selectors.ts";
import { claimSpec } from "./volumes.ts";

export function countOrPercent(description: string, mostPercent = 100): Schema {
  function rule(value: IntOrPercent, context: ValidationContext): void {
    const name = context.path.at(-1);
    if (
      typeof value === "number" ? Number.isInteger(value) && value >= 0 && value <= INT32 : /^\d{1,9}%$/.test(value)
    ) {
      if (typeof value === "string" && Number.parseInt(value, 10) > mostPercent)
        context.refuse(`${name} cannot be above 100%.`);
      return;
    }
    const fix = { title: "Remove the quotes", rewrites: [{ set: context.at(), value: Number(value) }] };
    const message = `${name} must be a whole number such as 1, or a percentage such as 25%.`;
    context.refuse(message, [], /^\d{1,9}$/.test(String(value)) ? fix : undefined);
  }
  return { type: "scalar", description, rule };
}

function isZero(value: IntOrPercent | undefined): boolean {
  return Number.parseInt(String(value), 10) === 0;
}

function checkSelector(
  { selector, template }: { selector: LabelSelector; template: PodTemplateSpec },
  context: ValidationContext,
): void {
  const requirements = selectorOf(selector);
  const given = template.metadata?.labels ?? {};
  if (requirements?.length === 0) context.refuse("selector cannot be empty: it would take every pod.", ["selector"]);
  else if (!matches(requirements, given)) {
    const wanted = { ...given, ...selector.matchLabels };
    const lacking = Object.entries(wanted).filter(([key, value]) => given[key] !== value);
    const fix = {
      title: `Write in the template's labels ${lacking.map(([key, value]) => `${key}: ${value}`).join(", ")}`,
      rewrites: lacking.map(([key, value]) => ({ set: context.at("template", "metadata", "labels", key), value })),
    };
    const message = "selector does not match the template's labels, so the workload would not own its pods.";
    context.refuse(message, ["selector"], matches(requirements, wanted) ? fix : undefined);
  }
}

export const replicas = integer("How many pods there should be.", 0, LIMITS.replicas);
const selector = described("The pods that are its own. It must match the template's labels.", labelSelector);
const REPLICATED = { replicas, selector, template: podTemplate };
const SELECTS = { required: ["selector", "template"], rule: checkSelector } as const;

export function resource(description: string, spec: Schema, status?: Schema): Schema {
  const fields: Record<string, Schema> = { ...TYPE_FIELDS, metadata, spec, ...(status && { status }) };
  return struct<Fields>(description, fields, { required: ["metadata", "spec"], unread: "status" });
}

export const rollingUpdate = struct("The pace of the rollout.", {
  maxSurge: countOrPercent("How many extra pods there may be. Left out, 25%, rounded up.", INT32),
  maxUnavailable: countOrPercent("How many pods may be missing. Left out, 25%, rounded down."),
});

const deploymentStrategy = struct<NonNullable<Deployment["spec"]["strategy"]>>(
  "How old pods are replaced by new ones.",
  {
    type: choice("Recreate removes every old pod first.", ["RollingUpdate", "Recreate"]),
    rollingUpdate,
  },
  {
    rule({ type, rollingUpdate }, context) {
      if (type === "Recreate" && rollingUpdate) context.refuse("Recreate takes no rollingUpdate.", ["rollingUpdate"]);
      else if (isZero(rollingUpdate?.maxSurge) && isZero(rollingUpdate?.maxUnavailable))
        context.refuse("maxSurge and maxUnavailable cannot both be 0.", ["rollingUpdate", "maxUnavailable"]);
    },
  },
);

const failures = struct<{ conditions?: Condition[] }>(
  "Its state.",
  { conditions: failureConditions },
  {
    unread: "*",
    prune: (status) => (failureConditions.prune?.(status.conditions ?? []) ? status : undefined),
  },
);

const deployment = resource(
  "Interchangeable replicas, replaced by a rollout when their template changes.",
  struct<Deployment["spec"]>(
    "The pods that there should be.",
    { ...REPLICATED, strategy: deploymentStrategy, paused: flag("Holds a rollout back.") },
    { ...SELECTS, unread: "minReadySeconds progressDeadlineSeconds revisionHistoryLimit rollbackTo" },
  ),
  failures,
);

const replicaSet = resource(
  "The replicas of one revision, usually made by a Deployment.",
  struct<ReplicaSet["spec"]>("The pods that there should be.", REPLICATED, { ...SELECTS, unread: "minReadySeconds" }),
  failures,
);

const replicationController = resource(
  "The forerunner of the ReplicaSet.",
  struct<ReplicationController["spec"]>(
    "The pods that there should be.",
    { ...REPLICATED, selector: labels("The labels of its own pods. Left out, the template's.") },
    {
      required: ["template"],
      unread: "minReadySeconds",
      rule({ selector = {}, template }, context) {
        const matchLabels = Object.keys(selector).length > 0 ? selector : template.metadata?.labels;
        checkSelector({ selector: { matchLabels }, template }, context);
      },
    },
  ),
);

const updateType = choice("OnDelete replaces a pod only when something else removes it.", [
  "RollingUpdate",
  "OnDelete",
]);

const claimTemplate = struct(
  "A claim that each replica gets its own copy of.",
  {
    metadata: struct(
      "Its name.",
      { name: text("The start of each claim's name.", DNS_SUBDOMAIN) },
      { required: ["name"], unread: "*" },
    ),
    spec: claimSpec,
  },
  { required: ["metadata"], unread: "apiVersion kind status" },
);

export const claimTemplates = list("Each replica's volume ties it to the zone that it first lands in.", claimTemplate);

const statefulSet = resource(
  "Numbered replicas that keep their names and their volumes.",
  struct<StatefulSet["spec"]>(
    "The pods that there should be.",
    {
      ...REPLICATED,
      podManagementPolicy: choice("OrderedReady, the default, makes no pod until those before it run.", [
        "OrderedReady",
        "Parallel",
      ]),
      updateStrategy: struct("How old pods are replaced by new ones.", {
        type: choice(`${updateType.description} Recreate needs a feature gate.`, [
          "RollingUpdate",
          "OnDelete",
          "Recreate",
        ]),
        rollingUpdate: struct("Pods are replaced from the highest number down.", {
          partition: integer("Pods numbered below this keep the old template."),
          maxUnavailable: countOrPercent("From 1.37, how many are replaced at once. Before, one is."),
        }),
      }),
      ordinals: struct("How the pods are numbered.", { start: integer("The first pod's number.") }),
      persistentVolumeClaimRetentionPolicy: struct(
        "What becomes of the claims.",
        { whenScaled: choice("With Delete, a replica that comes back gets a new volume.", ["Retain", "Delete"]) },
        { unread: "whenDeleted" },
      ),
      volumeClaimTemplates: claimTemplates,
    },
    { ...SELECTS, unread: "minReadySeconds revisionHistoryLimit serviceName" },
  ),
);

function checkHostName({ metadata }: StatefulSet, context: ValidationContext): void {
  if (!context.fromCluster && !DNS_LABEL.test(metadata.name))
    context.refuse(`It is part of its pods' host names, so name must be ${DNS_LABEL.expects}.`, ["metadata", "name"]);
}

const daemonRollout = struct<{ maxSurge?: IntOrPercent; maxUnavailable?: IntOrPercent }>(
  "The pace of the rollout.",
  {
    maxSurge: countOrPercent("On how many nodes the new pod may start beside the old. Left out, 0."),
    maxUnavailable: countOrPercent("On how many nodes the pod may be missing. Left out, 1."),
  },
  {
    rule({ maxSurge = 0, maxUnavailable = 1 }, context) {
      if (isZero(maxSurge) === isZero(maxUnavailable))
        context.refuse("Exactly one of maxSurge and maxUnavailable must be 0.");
    },
  },
);

const daemonSet = resource(
  "One pod on each node that the template allows.",
  struct<DaemonSet["spec"]>(
    "The pods that there should be.",
    {
      selector,
      template: podTemplate,
      updateStrategy: struct("How old pods are replaced by new ones.", {
        type: updateType,
        rollingUpdate: daemonRollout,
      }),
    },
    { ...SELECTS, unread: "minReadySeconds revisionHistoryLimit templateGeneration" },
  ),
);

const failureRule = struct(
  "What a pod's failure means.",
  {
    action: choice("Ignore does not count it against backoffLimit.", FAILURE_ACTIONS),
    onPodConditions: list(
      "DisruptionTarget matches a pod that is evicted or preempted.",
      struct(
        "A condition of the pod.",
        { type: text("Its type.", undefined, ["DisruptionTarget"]), status: text("Left out, True.") },
        { required: ["type"] },
      ),
    ),
  },
  { required: ["action"], unread: "onExitCodes" },
);

export const jobSpec = struct<Job["spec"]>(
  "The work to do.",
  {
    parallelism: integer("How many pods run at once. Left out, 1.", 0, LIMITS.replicas),
    completions: integer("How many pods must succeed."),
    completionMode: choice("Indexed labels each pod with its number.", ["NonIndexed", "Indexed"]),
    suspend: flag("While true, it has no pods."),
    backoffLimit: integer("How many pods may fail, evicted ones included. Left out, 6."),
    backoffLimitPerIndex: integer("How many pods may fail for each index."),
    maxFailedIndexes: integer("With more failed indexes than this, the whole Job stops."),
    podReplacementPolicy: choice("Failed waits until the old pod has stopped.", ["TerminatingOrFailed", "Failed"]),
    podFailurePolicy: struct(
      "Which failures count. With it, a pod is replaced only once it has stopped.",
      { rules: list("The first that matches decides.", failureRule) },
      { required: ["rules"] },
    ),
    scheduling: struct("Places its pods as a gang. It needs a feature gate.", {}, { unread: "*" }),
    template: podTemplate,
  },
  {
    required: ["template"],
    unread: "activeDeadlineSeconds managedBy manualSelector selector successPolicy ttlSecondsAfterFinished",
    rule({ podFailurePolicy, podReplacementPolicy }, context) {
      if (podFailurePolicy && podReplacementPolicy === "TerminatingOrFailed")
        context.refuse("With a podFailurePolicy, podReplacementPolicy must be Failed.", ["podReplacementPolicy"]);
    },
  },
);

const job = resource(
  "Pods that run until their work is done.",
  jobSpec,
  struct<NonNullable<Job["status"]>>(
    "How far it has got.",
    {
      succeeded: integer("Pods that are done."),
      failed: integer("Pods that count against backoffLimit."),
      completedIndexes: text("As 1,3-5."),
      conditions,
    },
    { unread: "*" },
  ),
);

export const WORKLOADS = {
  Deployment: deployment,
  StatefulSet: { ...statefulSet, rule: checkHostName },
  DaemonSet: daemonSet,
  Job: job,
  ReplicaSet: replicaSet,
  ReplicationController: replicationController,
};
