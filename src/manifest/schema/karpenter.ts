// Follows the CRDs of Karpenter 1.14.
import {
  CAPACITY_TYPE,
  CONSOLIDATION_POLICIES,
  DISRUPTION_REASONS,
  type InstanceTypeSpec,
  type InstanceTypes,
  type KarpenterNodePool,
  type NodeClaim,
  type NodeClaimSpec,
  type NodePoolBudget,
  type NodePoolDisruption,
  type PoolRequirement,
  type Prices,
} from "../../model/karpenter.ts";
import { INSTANCE_TYPE } from "../../model/machine.ts";
import type { Condition } from "../../model/pod.ts";
import { HOSTNAME, ZONE } from "../../model/well-known.ts";
import { isFields } from "../text/value.ts";
import { annotations } from "./annotations.ts";
import { DNS_SUBDOMAIN, format, LABEL_KEY, LABEL_VALUE, NOT_EMPTY, TIMESTAMP } from "./formats.ts";
import { conditions, labels, metadata, optionalMetadata, TYPE_FIELDS } from "./metadata.ts";
import { resourceList } from "./resources.ts";
import {
  choice,
  dictionary,
  distinct,
  type Format,
  integer,
  list,
  type Schema,
  struct,
  text,
  type ValidationContext,
} from "./schema.ts";
import { taints } from "./taints.ts";

const DURATION = format(/^(\d+[smh])+$/, "a duration in whole h, m and s, such as 30s or 720h");
const DURATION_OR_NEVER = format(/^((\d+[smh])+|Never)$/, `Never, or ${DURATION.expects}`);

const POOL_LABEL_KEY: Format = {
  test: (key) =>
    LABEL_KEY.test(key) && key !== HOSTNAME && (key === CAPACITY_TYPE || !/^[^/]*karpenter\.sh(\/|$)/.test(key)),
  expects: `a label key that Karpenter leaves to pools: not ${HOSTNAME}, and under karpenter.sh only capacity-type`,
};

const KEYS = [
  CAPACITY_TYPE,
  INSTANCE_TYPE,
  ZONE,
  "kubernetes.io/arch",
  "kubernetes.io/os",
  "karpenter.k8s.aws/instance-category",
  "karpenter.k8s.aws/instance-cpu",
  "karpenter.azure.com/sku-family",
];
const BOUNDS = ["Gt", "Lt", "Gte", "Lte"];

function checkRequirement({ operator, values = [], minValues = 0 }: PoolRequirement, context: ValidationContext): void {
  if (BOUNDS.includes(operator) && !/^\d+$/.test(values.join()))
    context.refuse(`${operator} takes exactly one value: a whole number that is not negative.`, ["values"]);
  else if (operator === "In" && values.length === 0)
    context.refuse("In needs at least one entry in values.", ["operator"]);
  else if (operator === "In" && minValues > values.length)
    context.refuse(`minValues is ${minValues}, but values lists only ${values.length}.`, ["minValues"]);
}

function atMost(most: number, what: string): (items: unknown[], context: ValidationContext) => void {
  return ({ length }, context) => {
    if (length > most) context.refuse(`There are ${length} ${what}, and Karpenter takes at most ${most}.`);
  };
}

function claimSpec(keys: Format, required: (keyof NodeClaimSpec)[]): Schema {
  const requirement = struct<PoolRequirement>(
    "What one label of a new node may be.",
    {
      key: text("The node label.", keys, KEYS),
      operator: choice("Exists lets pods choose the value. The bounds compare whole numbers.", [
        "In",
        "NotIn",
        "Exists",
        "DoesNotExist",
        ...BOUNDS,
      ]),
      values: list("What the operator compares the value with.", text("", LABEL_VALUE)),
      minValues: integer("A claim must keep at least this many values open, so it stops taking pods sooner.", 1, 50),
    },
    { required: ["key", "operator"], rule: checkRequirement },
  );
  return struct<NodeClaimSpec>(
    "What a node may be.",
    {
      nodeClassRef: struct<NodeClaimSpec["nodeClassRef"]>(
        "The cloud's settings for the node. It need not be listed.",
        {
          group: text("The provider's API group.", NOT_EMPTY, [
            "karpenter.k8s.aws",
            "karpenter.azure.com",
            "eks.amazonaws.com",
          ]),
          kind: text("The provider's kind.", NOT_EMPTY, ["EC2NodeClass", "AKSNodeClass", "NodeClass"]),
          name: text("The node class's name.", NOT_EMPTY),
        },
        { required: ["group", "kind", "name"] },
      ),
      requirements: list("All must hold. With no capacity type given, spot is allowed.", requirement, {
        rule: atMost(100, "requirements"),
      }),
      taints: taints("Only pods that tolerate these get such a node."),
      startupTaints: taints("Something removes these once the node has started, so pods need not tolerate them."),
      expireAfter: text(
        "The age at which a node is deleted, whatever the budgets. Left out, 720h.",
        DURATION_OR_NEVER,
        ["720h", "Never"],
      ),
      terminationGracePeriod: text("How long pods can hold up a node's drain. Left out, for ever.", DURATION),
    },
    { required, unread: required.length > 0 ? "" : "*" },
  );
}

const budget = struct<NodePoolBudget>(
  "How many nodes may be disrupted at once. The strictest active budget holds.",
  {
    nodes: text(
      "A count or a percentage, which is rounded up.",
      format(/^((100|\d\d?)%|\d+)$/, 'a count such as "2", or 0% to 100%'),
      ["10%", "100%"],
    ),
    reasons: list("Left out, it holds for all.", choice("", DISRUPTION_REASONS)),
    schedule: text(
      "When it becomes active, in UTC.",
      format(
        /^@(annually|yearly|monthly|weekly|daily|midnight|hourly)|(\S+\s+){4}\S/,
        'a cron schedule such as "0 9 * * mon-fri" or "@daily"',
      ),
    ),
    duration: text(
      "How long it then stays active.",
      format(/^(\d+[hm]|\d+h\d+m)(0s)?$/, "hours and minutes, such as 8h or 1h30m"),
    ),
  },
  {
    rule({ schedule, duration }, context) {
      if ((schedule === undefined) !== (duration === undefined))
        context.refuse("schedule and duration go together.", [schedule ? "schedule" : "duration"]);
    },
  },
);

const disruption = struct<NodePoolDisruption>(
  "When Karpenter may remove or replace the pool's nodes.",
  {
    consolidationPolicy: choice("Which nodes it removes. Left out, WhenEmptyOrUnderutilized.", CONSOLIDATION_POLICIES),
    consolidateAfter: text("How long a node must go without gaining or losing a pod.", DURATION_OR_NEVER, [
      "0s",
      "1m",
      "Never",
    ]),
    budgets: list("Left out, one budget of 10%.", budget, { rule: atMost(50, "budgets") }),
  },
  { required: ["consolidateAfter"] },
);

const ownConditions: Schema = {
  ...conditions,
  prune: (all: Condition[]) => all.filter(({ type }) => ["Ready", "Initialized", "Drifted"].includes(type)),
};

export const karpenterNodePool = struct<KarpenterNodePool>(
  "The nodes that Karpenter may launch for Pending pods.",
  {
    ...TYPE_FIELDS,
    metadata,
    spec: struct<KarpenterNodePool["spec"]>(
      "Its nodes, its limits, and when nodes go.",
      {
        template: struct(
          "What each node is given.",
          {
            metadata: struct("Its labels and annotations.", {
              labels: dictionary("Pods can select these.", text("", LABEL_VALUE), { keys: POOL_LABEL_KEY }),
              annotations,
            }),
            spec: claimSpec(POOL_LABEL_KEY, ["nodeClassRef", "requirements"]),
          },
          { required: ["spec"] },
        ),
        disruption,
        limits: resourceList("The most capacity that its nodes may have in all, such as cpu, memory or nodes."),
        weight: integer("The heaviest pool that suits a pod is used, whatever the price.", 1, 100),
        replicas: integer("Makes the pool static, which is not modelled."),
      },
      {
        required: ["template"],
        rule({ replicas, weight, limits = {} }, context) {
          if (replicas === undefined) return;
          if (weight !== undefined) context.refuse("A pool with replicas takes no weight.", ["weight"]);
          if (Object.keys(limits).some((name) => name !== "nodes"))
            context.refuse("A pool with replicas can limit only nodes.", ["limits"]);
        },
      },
    ),
    status: struct("What Karpenter reports.", { conditions: ownConditions }, { unread: "*" }),
  },
  { required: ["metadata", "spec"] },
);

export const nodeClaim = struct<NodeClaim>(
  "Karpenter's record of one node.",
  {
    ...TYPE_FIELDS,
    metadata,
    spec: claimSpec(LABEL_KEY, []),
    status: struct<NonNullable<NodeClaim["status"]>>(
      "What became of it.",
      {
        nodeName: text("Its node, once that has registered.", DNS_SUBDOMAIN),
        capacity: resourceList("All that the machine has."),
        allocatable: resourceList("The room for pods."),
        lastPodEventTime: text("When its node last gained or lost a pod.", TIMESTAMP),
        conditions: ownConditions,
      },
      { unread: "*" },
    ),
  },
  { required: ["metadata"] },
);

function prices(description: string): Schema {
  const price: Schema = { type: "number", description: "An hour.", min: 0, max: 1_000_000 };
  return dictionary(description, price, {
    keys: LABEL_VALUE,
    mistake(value, context) {
      if (isFields(value)) return false;
      if (typeof value !== "number" || !(value >= 0 && value <= price.max))
        context.refuse("A price is a number such as 0.08, or a number for each zone: { a: 0.03, b: 0.04 }.");
      return true;
    },
  });
}

const instanceType = struct<InstanceTypeSpec>(
  "One sort of machine.",
  {
    name: text(`Its ${INSTANCE_TYPE}.`, LABEL_VALUE),
    arch: text("Left out, amd64.", LABEL_VALUE, ["amd64", "arm64"]),
    os: text("Left out, linux.", LABEL_VALUE, ["linux", "windows"]),
    labels: labels("The provider's own, such as karpenter.k8s.aws/instance-family."),
    resources: resourceList("Its capacity. What is left out is 110 pods and 100Gi of ephemeral storage."),
    prices: struct<Record<"on-demand" | "spot", Prices | undefined>>(
      "An hour: one price for every zone, or one for each zone that has the offer.",
      { "on-demand": prices("Left out, it is not sold on demand."), spot: prices("Left out, it is not sold as spot.") },
    ),
  },
  { required: ["name", "resources", "prices"] },
);

export const instanceTypes = struct<InstanceTypes>(
  "What the cloud has on offer for Karpenter.",
  {
    ...TYPE_FIELDS,
    metadata: optionalMetadata,
    spec: struct<InstanceTypes["spec"]>(
      "Its zones and types.",
      {
        zones: list("Left out, those of the nodes and pools, or else a, b and c.", text("", LABEL_VALUE)),
        reserved: resourceList("Taken off every node's resources, for the kubelet and the system."),
        types: list<InstanceTypeSpec>("Karpenter chooses among these.", instanceType, {
          rule: distinct("The type", ({ name }) => name),
        }),
      },
      { required: ["types"] },
    ),
  },
  { required: ["spec"] },
);
