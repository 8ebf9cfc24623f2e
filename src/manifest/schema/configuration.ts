import type {
  KubeSchedulerConfiguration,
  KubeSchedulerProfile,
  PluginArgs,
  PluginSet,
  ResourceWeight,
  ScoringStrategy,
} from "../../model/configuration.ts";
import { nodeAffinity, spreadConstraints } from "./affinity.ts";
import { NOT_EMPTY } from "./formats.ts";
import { TYPE_FIELDS } from "./metadata.ts";
import { choice, described, distinct, flag, integer, list, type Schema, struct, text } from "./schema.ts";

const pluginName = text("A plugin, or * under disabled for all of them.", NOT_EMPTY, [
  "InterPodAffinity",
  "NodeAffinity",
  "PodTopologySpread",
  "NodeResourcesFit",
  "NodeResourcesBalancedAllocation",
  "TaintToleration",
  "ImageLocality",
  "DefaultPreemption",
]);

function pluginSet(description: string): Schema {
  const weight = integer("What its 0–100 score is multiplied by. Zero or left out, it is 1, not the default.");
  const plugin = struct("A plugin.", { name: pluginName, weight }, { required: ["name"] });
  return struct<PluginSet>(description, {
    enabled: list("Plugins to add, or to give another weight.", plugin),
    disabled: list("Default plugins to turn off.", plugin),
  });
}

const UNUSED = pluginSet("A phase that does not change where a pod lands.");

const plugins = struct<NonNullable<KubeSchedulerProfile["plugins"]>>(
  "Changes to the default plugins, phase by phase.",
  {
    multiPoint: pluginSet("Every phase of a plugin at once."),
    filter: pluginSet("The plugins that reject nodes."),
    score: pluginSet("The plugins that score nodes, and their weights."),
    postFilter: pluginSet("What is tried when no node fits: preemption."),
    preFilter: pluginSet("What filters work out before they see any node."),
    preScore: pluginSet("What scores work out before they see any node."),
    preEnqueue: pluginSet("What holds a pod out of the queue."),
    queueSort: pluginSet("The order of the queue."),
    reserve: UNUSED,
    permit: UNUSED,
    preBind: UNUSED,
    bind: UNUSED,
    postBind: UNUSED,
  },
);

const resources = list(
  "The resources that are scored. Left out, cpu and memory alike.",
  struct<ResourceWeight>(
    "A resource.",
    { name: text("Its name.", NOT_EMPTY, ["cpu", "memory"]), weight: integer("Its share of the score.", 0, 100) },
    { required: ["name"] },
  ),
);

const shape = list<{ utilization?: number }>(
  "Points on the line from how full a node is to its score.",
  struct("A point.", { utilization: integer("How full, in percent.", 0, 100), score: integer("0 to 10.", 0, 10) }),
  {
    rule(points, context) {
      if (points.length === 0) context.refuse("shape needs at least one point.");
      const index = points.findIndex(
        (point, at) => at > 0 && (point.utilization ?? 0) <= (points[at - 1]?.utilization ?? 0),
      );
      if (index >= 0) context.refuse("The points must rise in utilization.", [index]);
    },
  },
);

const scoringStrategy = struct<ScoringStrategy>(
  "NodeResourcesFit: whether empty or full nodes score higher.",
  {
    type: choice("LeastAllocated, the default, spreads; MostAllocated packs.", [
      "LeastAllocated",
      "MostAllocated",
      "RequestedToCapacityRatio",
    ]),
    resources,
    requestedToCapacityRatio: struct("Your own scoring line.", { shape }, { required: ["shape"] }),
  },
  {
    rule({ type, requestedToCapacityRatio }, context) {
      if (type === "RequestedToCapacityRatio" && !requestedToCapacityRatio)
        context.refuse("This type needs requestedToCapacityRatio with a shape.", ["type"]);
    },
  },
);

const args = struct<PluginArgs>(
  "The plugin's settings.",
  {
    scoringStrategy,
    ignoredResources: list("NodeResourcesFit: resources that need not fit.", text("")),
    ignoredResourceGroups: list("NodeResourcesFit: prefixes of resources that need not fit.", text("")),
    resources,
    hardPodAffinityWeight: integer(
      "InterPodAffinity: how much a running pod's required affinity draws a new pod.",
      0,
      100,
    ),
    ignorePreferredTermsOfExistingPods: flag("InterPodAffinity: skips the score for a pod with no preferred terms."),
    defaultingType: choice("PodTopologySpread: List puts defaultConstraints in place of the built-in spreading.", [
      "System",
      "List",
    ]),
    defaultConstraints: described(
      "PodTopologySpread: for pods that have none. It needs defaultingType: List.",
      spreadConstraints,
    ),
    addedAffinity: described("NodeAffinity: added to every pod of this profile.", nodeAffinity),
    minCandidateNodesPercentage: integer("DefaultPreemption: the share of nodes to consider.", 0, 100),
    minCandidateNodesAbsolute: integer("DefaultPreemption: the fewest nodes to consider."),
  },
  {
    unread: "apiVersion kind bindTimeoutSeconds shape filterTimeout",
    rule({ defaultingType, defaultConstraints = [] }, context) {
      const fix = {
        title: "Set defaultingType: List",
        rewrites: [{ set: context.at("defaultingType"), value: "List" }],
      };
      if (defaultConstraints.length > 0 && defaultingType !== "List")
        context.refuse("defaultConstraints needs defaultingType: List.", ["defaultConstraints"], fix);
    },
  },
);

const WITH_ARGUMENTS =
  /^(NodeResources(Fit|BalancedAllocation)|InterPodAffinity|PodTopologySpread|NodeAffinity|DefaultPreemption)$/;

const pluginConfig = struct(
  "One plugin's settings.",
  { name: pluginName, args },
  {
    required: ["name"],
    // The arguments of any other plugin are its own affair.
    mistake: (value) => typeof Object(value).name === "string" && !WITH_ARGUMENTS.test(Object(value).name),
  },
);

const percentageOfNodesToScore = integer(
  "The search stops once this share of nodes fits, but not below 100 nodes.",
  0,
  100,
);

const profile = struct<KubeSchedulerProfile>("One way of scheduling.", {
  schedulerName: text("What a pod's schedulerName picks it by. Left out, default-scheduler.", NOT_EMPTY),
  percentageOfNodesToScore,
  plugins,
  pluginConfig: list<{ name: string }>("Settings, by plugin.", pluginConfig, {
    rule: distinct("The plugin", ({ name }) => name),
  }),
});

export const configuration = struct<KubeSchedulerConfiguration>(
  "The scheduler's own settings. Changing them on a real cluster takes access to the control plane.",
  {
    ...TYPE_FIELDS,
    profiles: list<KubeSchedulerProfile>("Each starts from the default plugins.", profile, {
      rule: distinct("The profile", ({ schedulerName = "default-scheduler" }) => schedulerName),
    }),
    percentageOfNodesToScore,
    extenders: list(
      "Outside services that filter and score. They are not modelled.",
      struct("A service.", {}, { unread: "*" }),
    ),
  },
  {
    unread: `metadata clientConnection delayCacheUntilActive enableContentionProfiling enableProfiling healthzBindAddress
      leaderElection metricsBindAddress parallelism podInitialBackoffSeconds podMaxBackoffSeconds`,
  },
);
