// The descheduler refuses a whole policy for any of these mistakes, so each is an error here too.
import {
  DEFAULT_EVICTOR,
  type DeschedulerArgs,
  type DeschedulerPolicy,
  type DeschedulerProfile,
  type DeschedulerStrategy,
  isModelledStrategy,
  type NamespaceFilter,
  STRATEGY_POINTS,
} from "../../model/descheduler.ts";
import { listOf } from "../../model/phrase.ts";
import { parseSelector } from "../../model/selector-text.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import { DNS_LABEL, DURATION } from "./formats.ts";
import { TYPE_FIELDS } from "./metadata.ts";
import {
  choice,
  described,
  dictionary,
  type Format,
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

/** They read restarts, phases and ages that a scenario does not play out. */
const NOT_MODELLED = ["PodLifeTime", "RemoveFailedPods", "RemovePodsHavingTooManyRestarts"];
const PLUGINS = [DEFAULT_EVICTOR, ...Object.keys(STRATEGY_POINTS), ...NOT_MODELLED];

type Argument = keyof DeschedulerArgs;

const SCOPE: Argument[] = ["namespaces", "labelSelector"];
const UTILIZATION: Argument[] = ["thresholds", "numberOfNodes", "evictableNamespaces"];
const SWITCHES: Argument[] = [
  "evictLocalStoragePods",
  "evictDaemonSetPods",
  "evictSystemCriticalPods",
  "evictFailedBarePods",
  "ignorePvcPods",
  "ignorePodsWithoutPDB",
];

const ARGUMENTS: Record<DeschedulerStrategy | typeof DEFAULT_EVICTOR, Argument[]> = {
  DefaultEvictor: [
    ...SWITCHES,
    "nodeSelector",
    "labelSelector",
    "namespaceLabelSelector",
    "priorityThreshold",
    "nodeFit",
    "minReplicas",
    "minPodAge",
    "noEvictionPolicy",
    "podProtections",
  ],
  RemovePodsViolatingNodeTaints: [...SCOPE, "includePreferNoSchedule", "excludedTaints", "includedTaints"],
  RemovePodsViolatingNodeAffinity: [...SCOPE, "nodeAffinityType"],
  RemovePodsViolatingInterPodAntiAffinity: SCOPE,
  RemovePodsViolatingTopologySpreadConstraint: [...SCOPE, "constraints", "topologyBalanceNodeFit"],
  RemoveDuplicates: ["namespaces", "excludeOwnerKinds"],
  LowNodeUtilization: [
    ...UTILIZATION,
    "targetThresholds",
    "useDeviationThresholds",
    "evictionLimits",
    "metricsUtilization",
  ],
  HighNodeUtilization: [...UTILIZATION, "evictionModes"],
};

const SELECTOR: Format = {
  test: (selector) => parseSelector(selector) !== null,
  expects: "a selector as kubectl -l takes it, such as pool=general",
};

function namespaces(description: string): Schema {
  const names = text("", DNS_LABEL);
  return struct<NamespaceFilter>(
    description,
    { include: list("Only these.", names), exclude: list("All but these.", names) },
    {
      rule({ include = [], exclude = [] }, context) {
        if (include.length > 0 && exclude.length > 0) context.refuse("Give include or exclude, not both.", ["exclude"]);
      },
    },
  );
}

function thresholds(description: string): Schema {
  return dictionary(description, { type: "number", description: "Percent of allocatable.", min: 0, max: 100 });
}

const podProtections = struct<NonNullable<DeschedulerArgs["podProtections"]>>("Which pods are never evicted.", {
  defaultDisabled: list(
    "Protections to switch off.",
    choice("", ["PodsWithLocalStorage", "DaemonSetPods", "SystemCriticalPods", "FailedBarePods"]),
  ),
  extraEnabled: list(
    "Protections to switch on.",
    choice("", ["PodsWithPVC", "PodsWithoutPDB", "PodsWithResourceClaims"]),
  ),
  config: struct("Narrows a protection.", {
    PodsWithPVC: struct("Protects only some claims.", {
      protectedStorageClasses: list(
        "Their classes.",
        struct("", { name: text("A StorageClass.") }, { required: ["name"] }),
      ),
    }),
  }),
});

const args = struct<DeschedulerArgs>(
  "The plugin's settings.",
  {
    namespaces: namespaces("The namespaces whose pods it looks at."),
    labelSelector: described("The pods that it looks at.", labelSelector),
    nodeSelector: text("DefaultEvictor: the nodes that nodeFit considers.", SELECTOR),
    namespaceLabelSelector: described("DefaultEvictor: evicts only in these namespaces.", labelSelector),
    priorityThreshold: struct("DefaultEvictor: pods of this priority or more stay.", {
      value: integer("A priority.", -INT32, 2_000_000_000),
      name: text("A PriorityClass."),
    }),
    nodeFit: flag("DefaultEvictor: evicts only a pod that fits another node."),
    minReplicas: integer("DefaultEvictor: an owner with fewer pods keeps them."),
    minPodAge: text("DefaultEvictor: younger pods stay.", DURATION),
    noEvictionPolicy: choice("DefaultEvictor: whether prefer-no-eviction binds.", ["Preferred", "Mandatory"]),
    podProtections,
    evictLocalStoragePods: flag("DefaultEvictor: also evicts pods with an emptyDir or hostPath."),
    evictDaemonSetPods: flag("DefaultEvictor: also evicts a DaemonSet's pods."),
    evictSystemCriticalPods: flag("DefaultEvictor: evicts pods of any priority."),
    evictFailedBarePods: flag("DefaultEvictor: also evicts failed pods that have no owner."),
    ignorePvcPods: flag("DefaultEvictor: pods with a claim stay."),
    ignorePodsWithoutPDB: flag("DefaultEvictor: pods without a budget stay."),
    includePreferNoSchedule: flag("PreferNoSchedule taints count too."),
    excludedTaints: list("Taints that do not count, as key or key=value.", text("")),
    includedTaints: list("The only taints that count, as key or key=value.", text("")),
    nodeAffinityType: list("The kinds of node affinity to enforce.", choice("", [REQUIRED, PREFERRED])),
    constraints: list(
      "The constraints to enforce. Left out, the hard ones.",
      choice("", ["DoNotSchedule", "ScheduleAnyway"]),
    ),
    topologyBalanceNodeFit: flag("Evicts only a pod that fits an emptier domain. It is on unless switched off."),
    excludeOwnerKinds: list("Pods with an owner of these kinds stay.", text("")),
    thresholds: thresholds("A node at or below all of these is underused."),
    targetThresholds: thresholds("A node above any of these is overused."),
    useDeviationThresholds: flag("The thresholds are distances from the mean."),
    numberOfNodes: integer("Nothing happens unless more nodes than this are underused."),
    evictableNamespaces: namespaces("Pods in the excluded namespaces stay."),
    evictionLimits: struct("Limits of this plugin's own.", { node: integer("The most evictions from one node.") }),
    evictionModes: list("Narrows which pods go.", choice("", ["OnlyThresholdingResources"])),
    metricsUtilization: struct("Reads live usage, which a scenario does not have.", {}, { unread: "*" }),
  },
  { unread: "apiVersion kind" },
);

/** The first mistake, with the argument that it is in. */
function mistakeIn(name: keyof typeof ARGUMENTS, given: DeschedulerArgs): [Argument, string] | undefined {
  const { thresholds = {}, targetThresholds = {}, podProtections: protections = {} } = given;
  const foreign = (Object.keys(given) as Argument[]).find(
    (argument) => args.fields.has(argument) && !ARGUMENTS[name].includes(argument),
  );
  if (foreign) return [foreign, `${name} has no argument ${foreign}. It takes ${listOf(ARGUMENTS[name], 20)}.`];
  const switched = SWITCHES.find((argument) => given[argument]);
  if (switched && (protections.defaultDisabled?.length || protections.extraEnabled?.length))
    return [switched, `${switched} cannot stand beside podProtections. Name its protection there instead.`];
  if (given.priorityThreshold?.name && given.priorityThreshold.value !== undefined)
    return ["priorityThreshold", "priorityThreshold takes a name or a value, not both."];
  if (given.includedTaints?.length && given.excludedTaints?.length)
    return ["includedTaints", "Give includedTaints or excludedTaints, not both."];
  if (given.evictableNamespaces?.include?.length)
    return ["evictableNamespaces", "evictableNamespaces takes only exclude."];
  if (name === "RemovePodsViolatingNodeAffinity" && !given.nodeAffinityType?.length)
    return ["nodeAffinityType", `${name} needs nodeAffinityType.`];
  const resources = Object.keys(thresholds).sort();
  if (ARGUMENTS[name].includes("thresholds") && resources.length === 0)
    return ["thresholds", `${name} needs thresholds.`];
  if (name !== "LowNodeUtilization") return undefined;
  if (resources.join() !== Object.keys(targetThresholds).sort().join())
    return ["targetThresholds", "thresholds and targetThresholds must name the same resources."];
  const crossed = resources.find((resource) => thresholds[resource]! > targetThresholds[resource]!);
  return crossed && !given.useDeviationThresholds
    ? ["thresholds", `The threshold for ${crossed} is above its target.`]
    : undefined;
}

const pluginName = choice("A plugin of the descheduler.", PLUGINS);

const pluginConfig = struct<{ name: string; args?: DeschedulerArgs }>(
  "One plugin's settings.",
  { name: pluginName, args },
  {
    required: ["name"],
    // The arguments of a strategy that is not modelled are its own affair.
    mistake: (value) => NOT_MODELLED.includes(Object(value).name),
    rule({ name, args: given = {} }, context) {
      const [argument, message] = mistakeIn(name as keyof typeof ARGUMENTS, given) ?? [];
      if (argument && message) context.refuse(message, ["args", argument]);
    },
  },
);

function checkEnabled(
  { plugins = {}, pluginConfig: configs = [] }: DeschedulerProfile,
  context: ValidationContext,
): void {
  for (const point of ["deschedule", "balance"] as const)
    plugins[point]?.enabled?.forEach((name, index) => {
      const path = ["plugins", point, "enabled", index];
      const config = configs.find((entry) => entry.name === name);
      const home = isModelledStrategy(name) ? STRATEGY_POINTS[name] : "deschedule";
      if (name === DEFAULT_EVICTOR) context.refuse(`${name} is no strategy. Every profile has it already.`, path);
      else if (home !== point) context.refuse(`${name} runs at ${home}, not at ${point}.`, path);
      else if (!config) context.refuse(`${name} needs an entry in pluginConfig. Its name alone is enough.`, path);
      else if (!isModelledStrategy(name) || config.args?.metricsUtilization) {
        const what = isModelledStrategy(name) ? `${name} with metricsUtilization` : name;
        const message = `${what} is not modelled, so a pass here leaves out what it would evict.`;
        context.report({ severity: "warning", code: "not-modelled", message, path: context.at(...path) });
      }
    });
}

function pluginSet(description: string): Schema {
  return struct(description, { enabled: list("They run in this order.", pluginName) }, { unread: "disabled" });
}

const profile = struct<DeschedulerProfile>(
  "Strategies that share one evictor.",
  {
    name: text("Its name in the descheduler's log."),
    pluginConfig: list("Settings, by plugin. Each enabled one needs an entry.", pluginConfig),
    plugins: struct(
      "The strategies to run.",
      {
        deschedule: pluginSet("Those that judge one pod at a time. They run first."),
        balance: pluginSet("Those that weigh pods or nodes against each other."),
      },
      { unread: "presort sort filter preevictionfilter preEvictionFilter" },
    ),
  },
  { rule: checkEnabled },
);

export const deschedulerPolicy = struct<DeschedulerPolicy>(
  "What the descheduler evicts. A deschedule step runs one pass of it.",
  {
    ...TYPE_FIELDS,
    profiles: list("Each has its own strategies and evictor.", profile),
    nodeSelector: text("The nodes that it looks at.", SELECTOR),
    maxNoOfPodsToEvictTotal: integer("The most evictions in one pass."),
    maxNoOfPodsToEvictPerNode: integer("The most evictions from one node in one pass."),
    maxNoOfPodsToEvictPerNamespace: integer("The most evictions from one namespace in one pass."),
  },
  { unread: "metadata evictionFailureEventNotification metricsCollector metricsProviders gracePeriodSeconds" },
);
