// Nodes, and the small kinds that shape where pods go.
import type {
  LimitRange,
  Namespace,
  Node,
  PodDisruptionBudget,
  PriorityClass,
  RuntimeClass,
  Service,
} from "../../model/objects.ts";
import { conditions, failureConditions, labels, metadata, TYPE_FIELDS } from "./metadata.ts";
import { preemptionPolicy } from "./pod.ts";
import { resourceList } from "./resources.ts";
import { choice, described, flag, INT32, integer, list, struct, text } from "./schema.ts";
import { labelSelector } from "./selectors.ts";
import { taints, tolerations } from "./taints.ts";
import { countOrPercent } from "./workloads.ts";

const NAMED = { ...TYPE_FIELDS, metadata };

const image = struct("An image that the node holds.", {
  names: list("Its tags and digests.", text("")),
  sizeBytes: integer("Larger images score higher.", -1, Number.MAX_SAFE_INTEGER),
});

export const node = struct<Node>(
  "A machine that pods run on.",
  {
    ...NAMED,
    spec: struct<NonNullable<Node["spec"]>>(
      "What keeps pods off it.",
      {
        unschedulable: flag("Cordoned: it takes no new pods."),
        taints: taints("Only pods that tolerate these come here."),
        podPreemptionPolicy: struct("Whether a resize may preempt here. It needs a feature gate.", {}, { unread: "*" }),
      },
      { unread: "configSource externalID podCIDR podCIDRs providerID" },
    ),
    status: struct<NonNullable<Node["status"]>>(
      "Its size and state.",
      {
        allocatable: resourceList("The room for pods: cpu, memory, pods and any other resource."),
        capacity: resourceList("Its whole size, which stands in if allocatable is left out."),
        images: list("Pods whose images are already here score a little higher.", image),
        declaredFeatures: list("From 1.36, a pod goes only to a node that declares the features it needs.", text("")),
        nodeInfo: struct(
          "What it runs.",
          { kubeletVersion: { ...text("Tells which release the cluster runs."), numeric: true } },
          { unread: "*" },
        ),
        conditions,
      },
      {
        unread: "addresses config daemonEndpoints features phase runtimeHandlers volumesAttached volumesInUse",
      },
    ),
  },
  { required: ["metadata"] },
);

export const namespace = struct<Namespace>("Its labels are what a namespaceSelector picks it by.", NAMED, {
  required: ["metadata"],
  unread: "spec status",
});

export const service = struct<Service>(
  "The built-in spreading keeps the pods of one Service apart.",
  { ...NAMED, spec: struct("Its pods.", { selector: labels("The labels of its pods.") }, { unread: "*" }) },
  { required: ["metadata"], unread: "status" },
);

const HIGHEST_USER_PRIORITY = 1_000_000_000;

export const priorityClass = struct<PriorityClass>(
  "A named priority for pods.",
  {
    ...NAMED,
    value: integer("Higher goes first, and may evict lower.", -INT32 - 1),
    globalDefault: flag("Gives this priority to pods that name no class."),
    preemptionPolicy,
  },
  {
    required: ["metadata"],
    unread: "description",
    rule({ metadata, value = 0 }, context) {
      if (value > HIGHEST_USER_PRIORITY && !metadata.name.startsWith("system-"))
        context.refuse("Priorities above one billion are kept for the system classes.", ["value"]);
    },
  },
);

export const podDisruptionBudget = struct<PodDisruptionBudget>(
  "Limits how many pods a drain or the autoscaler may evict. Preemption tries to respect it.",
  {
    ...NAMED,
    spec: struct<NonNullable<PodDisruptionBudget["spec"]>>(
      "The pods and the limit.",
      {
        selector: described("The pods that it protects.", labelSelector),
        minAvailable: countOrPercent("How many must stay Ready."),
        maxUnavailable: countOrPercent("How many may be missing."),
        unhealthyPodEvictionPolicy: choice("When a pod that is not Ready may be evicted.", [
          "IfHealthyBudget",
          "AlwaysAllow",
        ]),
      },
      {
        rule({ minAvailable, maxUnavailable }, context) {
          if (minAvailable !== undefined && maxUnavailable !== undefined)
            context.refuse("A budget has minAvailable or maxUnavailable, not both.", ["maxUnavailable"]);
        },
      },
    ),
    status: struct(
      "Its state.",
      { disruptionsAllowed: integer("Holds until its pods change."), conditions: failureConditions },
      { unread: "*" },
    ),
  },
  { required: ["metadata"] },
);

const limit = struct(
  "Defaults and bounds for one sort of thing.",
  {
    type: text("What it applies to.", undefined, ["Container", "Pod"]),
    default: resourceList("The limit of a container that sets none."),
    defaultRequest: resourceList("The request of a container that sets none."),
    min: resourceList("The least that may be asked for."),
    max: resourceList("The most that may be asked for."),
    maxLimitRequestRatio: resourceList("How many times its request a limit may be."),
  },
  { required: ["type"] },
);

export const limitRange = struct<LimitRange>(
  "Gives requests to the containers of its namespace that have none, and refuses pods out of its bounds.",
  { ...NAMED, spec: struct("Its rules.", { limits: list("One for each type.", limit) }) },
  { required: ["metadata"] },
);

export const runtimeClass = struct<RuntimeClass>(
  "A container runtime, with its cost and the nodes that have it.",
  {
    ...NAMED,
    overhead: struct("Its cost.", { podFixed: resourceList("Added to each pod's requests.") }),
    scheduling: struct("Added to each pod's own rules.", {
      nodeSelector: labels("The nodes that have it."),
      tolerations,
    }),
  },
  { required: ["metadata"], unread: "handler" },
);
