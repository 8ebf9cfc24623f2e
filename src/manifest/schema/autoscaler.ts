import { LIMITS } from "../../model/limits.ts";
import { type AutoscalerFlags, EXPANDERS, type NodePool, type PoolNodeOverride } from "../../model/scenario.ts";
import { AUTOSCALER_VERSIONS } from "../../model/versions.ts";
import { DNS_SUBDOMAIN, DURATION, LABEL_VALUE } from "./formats.ts";
import { labelChanges, labels, metadata, TYPE_FIELDS } from "./metadata.ts";
import { resourceList } from "./resources.ts";
import { choice, dictionary, type Format, flag, fraction, INT32, integer, list, struct, text } from "./schema.ts";
import { taints } from "./taints.ts";

const override = struct<PoolNodeOverride>("How this node differs from the rest of its pool.", {
  labels: labelChanges("Labels to add or change. null takes one off."),
  taints: taints("In place of the pool's taints."),
  allocatable: resourceList("Resources that differ from the pool's."),
  unschedulable: flag("Cordoned: it takes no new pods."),
  removed: flag("Leaves the node out."),
});

export const nodePool = struct<NodePool>(
  "A group of like nodes, named after the pool and numbered from 1.",
  {
    ...TYPE_FIELDS,
    metadata,
    spec: struct<NonNullable<NodePool["spec"]>>(
      "Its nodes.",
      {
        count: integer("How many nodes there are at the start.", 0, LIMITS.nodes),
        zones: list("The nodes are dealt to these in turn.", text("", LABEL_VALUE)),
        node: struct("What each node is like.", {
          labels: labels("Added to its hostname, zone, os and arch labels."),
          taints: taints("Only pods that tolerate these come here."),
          allocatable: resourceList("The room for pods. What is left out is 4 CPU, 16Gi and 110 pods."),
        }),
        selector: labels("Listed Nodes with these labels belong to the pool too."),
        min: integer("The autoscaler keeps at least this many.", 0, LIMITS.nodes),
        max: integer("Turns the autoscaler on for this pool, up to this many nodes.", 0, LIMITS.nodes),
        sample: text("The member that the autoscaler copies when it imagines a new node.", DNS_SUBDOMAIN),
        overrides: dictionary("Changes to single nodes, by name.", override, { keys: DNS_SUBDOMAIN }),
      },
      {
        rule({ min = 0, max = min }, context) {
          if (min > max) context.refuse(`min is ${min}, which is above max.`, ["min"]);
        },
      },
    ),
  },
  { required: ["metadata"] },
);

const EXPANDER_CHAIN: Format = {
  test: (chain) => chain.split(",").every((name) => EXPANDERS.some((known) => known === name)),
  expects: `one of ${EXPANDERS.join(", ")}, or several with commas between`,
};

const RANGE: Format = {
  test: (range) => /^\d{1,9}:\d{1,9}$/.test(range),
  expects: 'two whole numbers as "min:max"',
};

const PATTERN: Format = {
  test(source) {
    try {
      // Go's expressions run in linear time. Ours would not, given a repeat inside a repeat.
      return new RegExp(source).source.length < 200 && !/[*+}|][^(]*\)[*+{]/.test(source);
    } catch {
      return false;
    }
  },
  expects: "a short regular expression with no repeated group that itself repeats or branches",
};

export const autoscaler = struct<AutoscalerFlags>("Cluster Autoscaler's flags, in camelCase.", {
  version: { ...choice("The release to follow.", AUTOSCALER_VERSIONS), numeric: true },
  expander: text("How it chooses among the pools that would help.", EXPANDER_CHAIN, EXPANDERS),
  priorities: dictionary(
    "For the priority expander: patterns of pool names. The highest number wins.",
    list("", text("", PATTERN)),
    {
      keys: { test: (key) => /^-?\d{1,9}$/.test(key), expects: "a whole number" },
    },
  ),
  balanceSimilarNodeGroups: flag("Shares new nodes among like pools."),
  enforceNodeGroupMinSize: flag("Grows a pool that is below its min."),
  maxNodesTotal: integer("The most ready, uncordoned nodes in the cluster. 0 sets no limit."),
  coresTotal: text("The fewest and most cores in the cluster.", RANGE),
  memoryTotal: text("The least and most memory in the cluster, in GiB.", RANGE),
  expendablePodsPriorityCutoff: integer("Pods below this priority neither add a node nor keep one.", -INT32 - 1),
  forceDs: flag("Counts every DaemonSet against a new node's room."),
  startupTaint: list("Keys of taints that a node loses once it has started.", text("")),
  statusTaint: list("Keys of taints that tell of a passing state, which a new node would not have.", text("")),
  scaleDownEnabled: flag("Whether it removes nodes at all."),
  scaleDownUtilizationThreshold: fraction("A node may go once its requests are below this share of its room."),
  scaleDownGpuUtilizationThreshold: fraction("The same for a GPU node, counting only GPUs."),
  scaleDownUnneededTime: text("How long a node must be unneeded before it goes.", DURATION),
  scaleDownUnreadyTime: text("The same for a node that is not Ready.", DURATION),
  scaleDownDelayAfterAdd: text("How long after adding a node it removes none.", DURATION),
  scaleDownDelayAfterDelete: text("How long after removing a node it removes no other.", DURATION),
  scaleDownDelayAfterFailure: text("How long after a failed removal it tries no other.", DURATION),
  unremovableNodeRecheckTimeout: text("How long it leaves a node alone that it could not empty.", DURATION),
  ignoreDaemonsetsUtilization: flag("Leaves DaemonSet pods out of a node's utilisation."),
  ignoreMirrorPodsUtilization: flag("Leaves static pods out of a node's utilisation."),
  skipNodesWithSystemPods: flag("Keeps nodes with kube-system pods that have no budget."),
  skipNodesWithLocalStorage: flag("Keeps nodes with pods that use emptyDir or hostPath."),
  skipNodesWithCustomControllerPods: flag("Keeps nodes with pods of controllers that it does not know."),
  minReplicaCount: integer("Keeps nodes with pods of a workload that has fewer replicas than this."),
  blockingSystemPodDistruptionTimeout: text("A kube-system pod older than this no longer keeps its node.", DURATION),
});
