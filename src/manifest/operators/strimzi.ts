import { sumOf } from "../../model/collections.ts";
import type { KubeObject } from "../../model/objects.ts";
import { CONTAINER_ADMISSION_FIELDS } from "../schema/admission.ts";
import { LABEL_KEY } from "../schema/formats.ts";
import { templateMetadata } from "../schema/metadata.ts";
import { quantity, resourceRequirements } from "../schema/resources.ts";
import { choice, described, integer, list, type Schema, text } from "../schema/schema.ts";
import { TOPOLOGY_KEYS } from "../schema/selectors.ts";
import { replicas, resource } from "../schema/workloads.ts";
import { type Operator, type OperatorContext, open, podFields } from "./operator.ts";

import {
  CLUSTER,
  deploymentOf,
  guardsOf,
  type Kafka,
  type KafkaNodePool,
  PASSED_ON,
  podSetOf,
} from "./strimzi-pods.ts";

const VOLUME = {
  type: choice("jbod is a list of volumes.", ["ephemeral", "persistent-claim", "jbod"]),
  id: integer("Its number in the list."),
  size: described("As 100Gi.", quantity),
  class: text("Left out, the default StorageClass."),
};

const COMPONENT = {
  resources: resourceRequirements,
  template: open("What the operator adds to its objects.", {
    pod: open("Rules and labels for the pods.", { metadata: templateMetadata, ...podFields(PASSED_ON) }),
    kafkaContainer: open("For the broker's container.", {
      securityContext: CONTAINER_ADMISSION_FIELDS.securityContext,
    }),
    podDisruptionBudget: open("The budget.", { maxUnavailable: integer("How many pods may be missing. Left out, 1.") }),
  }),
};

const NODES = {
  ...COMPONENT,
  replicas,
  storage: open("Where the data goes.", { ...VOLUME, volumes: list("The volumes of jbod.", open("One.", VOLUME)) }),
};

function helper(description: string, more: Record<string, Schema> = {}): Schema {
  return open(description, { ...COMPONENT, ...more });
}

function poolsOf(cluster: string, context: OperatorContext): KafkaNodePool[] {
  const pools = context.neighbours("KafkaNodePool.kafka.strimzi.io") as readonly KafkaNodePool[];
  return pools
    .filter(({ metadata }) => metadata.labels?.[CLUSTER] === cluster)
    .sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1));
}

/** Node IDs are unique in the cluster. A pool keeps those that it has, and takes the lowest free ones. */
function nodeIdsOf(pools: readonly KafkaNodePool[]): number[][] {
  const taken = new Set(pools.flatMap(({ status }) => status?.nodeIds ?? []));
  let next = 0;
  return pools.map(({ spec: { replicas = 1 }, status }) => {
    const ids = (status?.nodeIds ?? []).slice(0, replicas);
    for (; ids.length < replicas; next++) if (!taken.has(next)) ids.push(next);
    return ids;
  });
}

export const kafkaNodePool: Operator<KafkaNodePool> = {
  schema: resource(
    "Kafka nodes of one shape, which Strimzi runs.",
    open("The nodes that there should be.", {
      ...NODES,
      roles: list("What they do.", choice("", ["broker", "controller"])),
    }),
    open("Its state.", { nodeIds: list("The numbers that its pods have.", integer("")) }),
  ),
  make(pool, context) {
    const { name, labels } = pool.metadata;
    const cluster = labels?.[CLUSTER];
    if (!cluster) {
      context.notModelled(
        `No pods are made for ${name}: Strimzi needs the label ${CLUSTER} to name its Kafka.`,
        "metadata",
      );
      return [];
    }
    const kafka = (context.neighbours("Kafka.kafka.strimzi.io") as readonly Kafka[]).find(
      ({ metadata }) => metadata.name === cluster,
    );
    const pools = poolsOf(cluster, context);
    const ids = nodeIdsOf(pools);
    const { roles = ["broker"] } = pool.spec;
    const written = { resource: pool, path: "spec", value: pool.spec };
    const podSet = podSetOf({
      ...written,
      cluster,
      component: "kafka",
      name: `${cluster}-${name}`,
      labels: {
        "strimzi.io/pool-name": name,
        "strimzi.io/broker-role": String(roles.includes("broker")),
        "strimzi.io/controller-role": String(roles.includes("controller")),
      },
      shared: kafka && { resource: kafka, path: "spec.kafka", value: kafka.spec.kafka ?? {} },
      rack: roles.includes("broker") ? kafka?.spec.kafka?.rack?.topologyKey : undefined,
      ordinals: ids[pools.indexOf(pool)] ?? [],
      firstSpare: ids.flat().reduce((highest, id) => Math.max(highest, id), -1) + 1,
    });
    // Without its Kafka, the first pool brings the budget that any Kafka would have by default.
    const guards =
      !kafka && pools[0] === pool ? guardsOf({ ...written, value: {} }, cluster, "kafka", ids.flat().length) : [];
    return [podSet, ...guards];
  },
};

export const kafka: Operator<Kafka> = {
  schema: resource(
    "A Kafka cluster, which Strimzi runs. Its nodes are in KafkaNodePools.",
    open("Its parts.", {
      kafka: open("What all its nodes share.", {
        ...NODES,
        rack: open("Brokers run only on nodes with this label.", {
          topologyKey: text("A node label.", LABEL_KEY, TOPOLOGY_KEYS),
        }),
      }),
      zookeeper: open("For a cluster that is not on KRaft.", NODES),
      entityOperator: helper("One pod for both.", {
        topicOperator: helper("Manages topics."),
        userOperator: helper("Manages users."),
      }),
      cruiseControl: helper("One pod that balances partitions."),
      kafkaExporter: helper("One pod that exports metrics."),
    }),
  ),
  make(object, context) {
    const cluster = object.metadata.name;
    const pools = poolsOf(cluster, context);
    const nodes = (["zookeeper", "kafka"] as const).flatMap((component): KubeObject[] => {
      const written = { resource: object, path: `spec.${component}`, value: object.spec[component] ?? {} };
      const { replicas } = written.value;
      if (component === "kafka" && pools.length > 0)
        return guardsOf(
          written,
          cluster,
          component,
          sumOf(pools, ({ spec }) => spec.replicas ?? 1),
        );
      if (replicas === undefined) return [];
      const rack = component === "kafka" ? object.spec.kafka?.rack?.topologyKey : undefined;
      const name = `${cluster}-${component}`;
      const podSet = podSetOf({
        ...written,
        cluster,
        component,
        name,
        rack,
        shared: written,
        ordinals: [],
        firstSpare: 0,
      });
      return [podSet, ...guardsOf(written, cluster, component, replicas)];
    });
    if (pools.length === 0 && object.spec.kafka?.replicas === undefined && !context.isRunning)
      context.notModelled(
        `No brokers are made for ${cluster}: no KafkaNodePool has the label ${CLUSTER}: ${cluster}.`,
        "kind",
      );
    return [
      ...nodes,
      ...deploymentOf(object, "entity-operator", "entityOperator", {
        "topic-operator": "topicOperator",
        "user-operator": "userOperator",
      }),
      ...deploymentOf(object, "cruise-control", "cruiseControl", { "cruise-control": "" }),
      ...deploymentOf(object, "kafka-exporter", "kafkaExporter", { "kafka-exporter": "" }),
    ];
  },
};
