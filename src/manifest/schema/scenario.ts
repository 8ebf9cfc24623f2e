import type { Expectation } from "../../model/expectation.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Scenario, ScenarioSpec, StepArguments } from "../../model/scenario.ts";
import { UPGRADE_PROVIDERS, type UpgradeArguments } from "../../model/upgrade.ts";
import { SCHEDULER_VERSIONS } from "../../model/versions.ts";
import { autoscaler } from "./autoscaler.ts";
import { declaredKinds } from "./declared-kinds.ts";
import { DNS_LABEL, DNS_SUBDOMAIN, DURATION, LABEL_KEY, LABEL_VALUE, NAMESPACED_NAME, NOT_EMPTY } from "./formats.ts";
import { karpenter } from "./karpenter-flags.ts";
import { lessonOf } from "./lesson.ts";
import { labelChanges, optionalMetadata, TYPE_FIELDS } from "./metadata.ts";
import { resourceList } from "./resources.ts";
import { choice, dictionary, flag, integer, list, type Schema, struct, text } from "./schema.ts";
import { TOPOLOGY_KEYS } from "./selectors.ts";
import { TAINT_FIELDS, taints } from "./taints.ts";
import { countOrPercent, replicas, WORKLOADS } from "./workloads.ts";

const workload = text("A workload, as name or namespace/name.", NAMESPACED_NAME);
const kind = text("The workload's kind, where another kind has the same name.", undefined, Object.keys(WORKLOADS));
const node = text("A node's name.", DNS_SUBDOMAIN);
const pool = text("A NodePool, or a pool that the nodes' labels name.", NOT_EMPTY);

function verb(description: string, fields: Record<string, Schema>, ...optional: string[]): Schema {
  return struct(description, fields, { required: Object.keys(fields).filter((name) => !optional.includes(name)) });
}

function either(description: string, fields: Readonly<Record<string, Schema>>): Schema {
  return struct(description, fields, {
    rule(given, context) {
      const choices = Object.keys(fields).join(" or a ");
      if (Object.keys(given).length !== 1) context.refuse(`${context.path.at(-1)} takes either a ${choices}.`);
    },
  });
}

function place(description: string): Schema {
  return either(description, { node, zone: text("Every node of this zone.", LABEL_VALUE) });
}

const upgrade = struct<UpgradeArguments>(
  "Replaces each node of a pool: surge, cordon, drain within the budgets, remove.",
  {
    pool,
    provider: choice("Takes this provider's defaults, order and drain timeout.", UPGRADE_PROVIDERS),
    maxSurge: countOrPercent("How many new nodes come before old ones go. Left out, 1, or the provider's."),
    maxUnavailable: countOrPercent("How many more nodes may go at once. Left out, 0, or the provider's."),
    force: flag("Deletes the pods that a budget still holds when a drain times out, as GKE does."),
    node: struct("How a new node differs from the one that it replaces.", {
      labels: labelChanges("Labels to add or change. null takes one off."),
      taints: taints("In place of the old node's taints."),
      allocatable: resourceList("Resources that differ from the old node's."),
    }),
  },
  { required: ["pool"] },
);

export const step = struct<Partial<StepArguments>>(
  "One thing that happens. The cluster settles before the next.",
  {
    scale: verb("Changes a workload's replicas.", { workload, kind, replicas }, "kind"),
    restart: verb("Rolls a workload's pods, as kubectl rollout restart does.", { workload, kind }, "kind"),
    apply: {
      type: "kinds",
      description: "A whole workload, new or changed.",
      kinds: new Map(Object.entries(WORKLOADS)),
    },
    delete: either("Deletes a pod, or a node with its pods. Controllers may replace the pods.", {
      pod: text("As name or namespace/name.", NAMESPACED_NAME),
      node,
    }),
    cordon: verb("Keeps new pods off a node.", { node }),
    uncordon: verb("Lets new pods onto a node again.", { node }),
    drain: verb("Cordons a node and evicts its pods, as far as their budgets allow.", { node }),
    taint: verb("Adds a taint to a node.", { node, ...TAINT_FIELDS }, "value"),
    untaint: verb("Takes a taint off a node.", { node, key: TAINT_FIELDS.key }),
    label: verb("Changes a node's labels.", { node, labels: labelChanges("null takes a label off.") }),
    fail: place("A node or a whole zone stops answering."),
    recover: place("A failed node or zone comes back."),
    upgrade,
    resize: verb("Adds nodes to a pool, or removes its emptiest ones without a drain. Its zones stay even.", {
      pool,
      count: integer("How many nodes it is to have.", 0, LIMITS.nodes),
    }),
    deschedule: struct("One pass of the DeschedulerPolicy. What it evicts is replaced and scheduled again.", {}),
    wait: text("Lets simulated time pass, which the autoscaler needs to remove nodes.", DURATION, ["15m"]),
  },
  {
    rule(given, context) {
      const verbs = Object.keys(given);
      if (verbs.length === 0) context.refuse("This step is empty. Give it a verb, such as scale, drain or wait.");
      if (verbs.length > 1)
        context.refuse(`A step does one thing. Start ${verbs[1]} with a dash of its own.`, [verbs[1]!]);
    },
  },
);

export const expectation = struct<Expectation>(
  "One thing that should hold.",
  {
    workload: { ...workload, description: "The workload that it is about. Left out, all pods." },
    allPlaced: flag("No pod is Pending at the end."),
    minAvailable: integer("At least this many pods are available, from the first placement on."),
    maxPerDomain: integer("At most this many pods share a domain at the end."),
    topologyKey: text("The node label for maxPerDomain. Left out, the hostname.", LABEL_KEY, TOPOLOGY_KEYS),
    maxNodes: integer("The pods are on at most this many nodes at the end."),
  },
  {
    rule({ workload: _, topologyKey, ...claims }, context) {
      if (Object.keys(claims).length !== 1)
        context.refuse("An expectation states exactly one of allPlaced, minAvailable, maxPerDomain and maxNodes.");
      else if (topologyKey && claims.maxPerDomain === undefined)
        context.refuse("topologyKey goes with maxPerDomain.", ["topologyKey"]);
    },
  },
);

const spec = struct<ScenarioSpec>("What to run, and how.", {
  title: text("The question that the scenario asks."),
  namespace: text("Where objects that name no namespace go, as with kubectl apply -n. Left out, default.", DNS_LABEL),
  seed: integer("Decides ties. The same seed gives the same run.", -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  ties: dictionary("The node that wins a pod's tie, by namespace/name. It must have the top score.", node),
  arrival: choice("interleaved lets the seed shuffle the workloads' pods together.", ["in-order", "interleaved"]),
  scheduler: { ...choice("The Kubernetes release to follow.", SCHEDULER_VERSIONS), numeric: true },
  autoscaler,
  karpenter,
  kinds: declaredKinds,
  steps: list("What happens after the first placement, in order.", step, {
    rule({ length }, context) {
      const message = `There are ${length} steps, and the limit is ${LIMITS.steps}.`;
      if (length > LIMITS.steps) context.report({ severity: "error", code: "limit", message, path: context.at() });
    },
  }),
  expect: list("What should hold. The check command fails if one does not.", expectation),
  lesson: lessonOf(expectation),
});

export const scenario = struct<Scenario>("The title, seed, versions, steps and expectations of a run.", {
  ...TYPE_FIELDS,
  metadata: optionalMetadata,
  spec,
});
