// Follows Strimzi's KafkaCluster.java, KafkaPool.java and PodDisruptionBudgetUtils.java.
import type { WrittenPodSpec } from "../../model/admission.ts";
import { sumOf } from "../../model/collections.ts";
import { KINDS } from "../../model/kinds.ts";
import type { KubeObject } from "../../model/objects.ts";
import type { Labels, PodTemplateSpec, ResourceRequirements } from "../../model/pod.ts";
import { POD_NAME_MARK } from "../../model/provenance.ts";
import type { Resource } from "../../model/resource.ts";
import type { Deployment, StatefulSet } from "../../model/workloads.ts";
import { CONTAINER_ADMISSION_FIELDS } from "../schema/admission.ts";
import { LABEL_KEY } from "../schema/formats.ts";
import { templateMetadata } from "../schema/metadata.ts";
import { resourceRequirements } from "../schema/resources.ts";
import { choice, integer, list, type Schema, text } from "../schema/schema.ts";
import { TOPOLOGY_KEYS } from "../schema/selectors.ts";
import { replicas, resource } from "../schema/workloads.ts";
import {
  budgetFor,
  claimOf,
  fieldAt,
  following,
  type Links,
  made,
  metadataFor,
  type Operator,
  type OperatorContext,
  open,
  POD,
  pick,
  podFields,
  requiringNodes,
  serviceFor,
} from "./operator.ts";

const CLUSTER = "strimzi.io/cluster";
const PASSED_ON = [
  "affinity",
  "nodeSelector",
  "tolerations",
  "topologySpreadConstraints",
  "priorityClassName",
  "schedulerName",
  "securityContext",
] as const;

interface Storage {
  type?: "ephemeral" | "persistent-claim" | "jbod";
  id?: number;
  size?: string;
  class?: string;
  volumes?: Storage[];
}

interface Component {
  replicas?: number;
  resources?: ResourceRequirements;
  storage?: Storage;
  template?: {
    pod?: Pick<WrittenPodSpec, (typeof PASSED_ON)[number]> & Pick<PodTemplateSpec, "metadata">;
    kafkaContainer?: Pick<WrittenPodSpec, "securityContext">;
    podDisruptionBudget?: { maxUnavailable?: number };
  };
}

interface Kafka extends Resource<"Kafka"> {
  spec: {
    kafka?: Component & { rack?: { topologyKey?: string } };
    zookeeper?: Component;
    entityOperator?: Component & { topicOperator?: Component; userOperator?: Component };
    cruiseControl?: Component;
    kafkaExporter?: Component;
  };
}

interface NodePool extends Resource<"KafkaNodePool"> {
  spec: Component & { roles?: string[] };
  status?: { nodeIds?: number[] };
}

const VOLUME = {
  type: choice("jbod is a list of volumes.", ["ephemeral", "persistent-claim", "jbod"]),
  id: integer("Its number in the list."),
  size: text("As 100Gi."),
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

function selectorOf(cluster: string, component: string): Labels {
  return { [CLUSTER]: cluster, "strimzi.io/kind": "Kafka", "strimzi.io/name": `${cluster}-${component}` };
}

/** A part of a resource, with where it is written. */
interface Written {
  resource: Kafka | NodePool;
  path: string;
  value: Component;
}

function templateOf(
  owner: Kafka | NodePool,
  cluster: string,
  component: string,
  { resource, path, value }: Written,
): [PodTemplateSpec, Links] {
  const { pod } = value.template ?? {};
  const inherited = Object.entries(owner.metadata.labels ?? {}).filter(
    ([key]) => !/^(app\.kubernetes\.io\/(?!part-of)|kustomize\.toolkit\.fluxcd\.io)/.test(key),
  );
  const labels = {
    ...Object.fromEntries(inherited),
    ...selectorOf(cluster, component),
    "strimzi.io/component-type": component,
    "app.kubernetes.io/name": component,
    "app.kubernetes.io/instance": cluster,
    "app.kubernetes.io/part-of": `strimzi-${cluster}`,
    "app.kubernetes.io/managed-by": "strimzi-cluster-operator",
    ...pod?.metadata?.labels,
  };
  const spec: WrittenPodSpec = { securityContext: {}, ...pick(pod, PASSED_ON), containers: [] };
  const links = Object.fromEntries([
    ["spec.template.metadata", fieldAt(resource, `${path}.template.pod.metadata`)],
    ...PASSED_ON.map((name) => [`${POD}.${name}`, fieldAt(resource, `${path}.template.pod.${name}`)]),
  ]);
  return [{ metadata: { labels, annotations: pod?.metadata?.annotations }, spec }, links];
}

interface Nodes extends Written {
  cluster: string;
  component: "kafka" | "zookeeper";
  name: string;
  labels?: Labels;
  /** What the Kafka says for all its pools. */
  shared?: Written;
  rack?: string;
  ordinals: number[];
  firstSpare: number;
}

function podSetOf(nodes: Nodes): StatefulSet {
  const { resource, path, value, cluster, component, name, shared, rack, ordinals, firstSpare } = nodes;
  const from = (has: (value: Component) => unknown): Written =>
    !has(value) && shared && has(shared.value) ? shared : nodes;
  const [{ metadata, spec }, links] = templateOf(
    resource,
    cluster,
    component,
    from(({ template }) => template?.pod),
  );
  const sized = from(({ resources }) => resources);
  const container = from(({ template }) => template?.kafkaContainer).value.template?.kafkaContainer;
  const { storage = {} } = value;
  const volumes = (storage.type === "jbod" ? (storage.volumes ?? []) : [storage]).map((volume) => ({
    ...volume,
    name: storage.type === "jbod" ? `data-${volume.id ?? 0}` : "data",
  }));
  const claims = volumes.filter(({ type }) => type === "persistent-claim");
  const pod: WrittenPodSpec = {
    ...spec,
    ...(rack && { affinity: requiringNodes(spec.affinity, { key: rack, operator: "Exists" }) }),
    containers: [{ name: component, resources: sized.value.resources, securityContext: container?.securityContext }],
    volumes: volumes.filter(({ type }) => type === "ephemeral").map(({ name }) => ({ name, emptyDir: {} })),
  };
  const own = { "strimzi.io/controller": "strimzipodset", "strimzi.io/controller-name": name, ...nodes.labels };
  const statefulSet: StatefulSet = {
    apiVersion: "apps/v1",
    kind: "StatefulSet",
    metadata: metadataFor(resource, name),
    spec: {
      replicas: value.replicas ?? 1,
      podManagementPolicy: "Parallel",
      selector: { matchLabels: { ...selectorOf(cluster, component), "strimzi.io/controller-name": name } },
      template: { metadata: { ...metadata, labels: { ...own, ...metadata?.labels } }, spec: pod },
      volumeClaimTemplates: claims.map((claim) => ({
        metadata: { name: claim.name },
        spec: claimOf(claim.class, claim.size),
      })),
    },
  };
  const claimNames = claims.map((claim) => `${claim.name}-${POD_NAME_MARK}`);
  const nameLabels = ["strimzi.io/pod-name", "statefulset.kubernetes.io/pod-name"];
  const isRackAlone = rack && shared && !spec.affinity?.nodeAffinity;
  return made(
    resource,
    statefulSet,
    {
      ...links,
      "spec.replicas": `${path}.replicas`,
      "spec.volumeClaimTemplates": following(`${path}.storage`),
      [`${POD}.containers.0.resources`]: fieldAt(sized.resource, `${sized.path}.resources`),
      ...(isRackAlone && { [`${POD}.affinity.nodeAffinity`]: following(fieldAt(shared.resource, "spec.kafka.rack")) }),
    },
    {
      standsFor: { kind: "StrimziPodSet", row: KINDS["KafkaNodePool.kafka.strimzi.io"].pods! },
      podSet: { prefix: name, ordinals, firstSpare, claimNames, nameLabels },
    },
  );
}

/** The one budget over all of a component's pods, and the Service that spreads them. */
function guardsOf({ resource, path, value }: Written, cluster: string, component: string, count: number): KubeObject[] {
  const matchLabels = selectorOf(cluster, component);
  const minAvailable = Math.max(0, count - (value.template?.podDisruptionBudget?.maxUnavailable ?? 1));
  const links = { spec: following(`${path}.template.podDisruptionBudget.maxUnavailable`) };
  return [
    budgetFor(resource, `${cluster}-${component}`, { selector: { matchLabels }, minAvailable }, links),
    serviceFor(resource, `${cluster}-${component === "kafka" ? "kafka-brokers" : "zookeeper-nodes"}`, matchLabels),
  ];
}

function deploymentOf(kafka: Kafka, component: string, key: string, containers: Record<string, string>): Deployment[] {
  const parts = kafka.spec as Record<string, Record<string, Component | undefined> | undefined>;
  const value = parts[key];
  const present = Object.entries(containers).filter(([, field]) => value && (field === "" || value[field]));
  if (!value || present.length === 0) return [];
  const cluster = kafka.metadata.name;
  const [template, links] = templateOf(kafka, cluster, component, { resource: kafka, path: `spec.${key}`, value });
  template.spec.containers = present.map(([name, field]) => ({
    name,
    resources: (field ? value[field] : (value as Component))?.resources,
  }));
  for (const [i, [, field]] of present.entries())
    links[`${POD}.containers.${i}.resources`] = ["spec", key, field, "resources"].filter(Boolean).join(".");
  const strategy = { type: key === "entityOperator" ? ("Recreate" as const) : undefined };
  const spec = { replicas: 1, selector: { matchLabels: selectorOf(cluster, component) }, template, strategy };
  const metadata = metadataFor(kafka, `${cluster}-${component}`);
  return [made(kafka, { apiVersion: "apps/v1", kind: "Deployment", metadata, spec }, links)];
}

function poolsOf(cluster: string, context: OperatorContext): NodePool[] {
  const pools = context.neighbours("KafkaNodePool.kafka.strimzi.io") as readonly NodePool[];
  return pools
    .filter(({ metadata }) => metadata.labels?.[CLUSTER] === cluster)
    .sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1));
}

/** Node IDs are unique in the cluster. A pool keeps those that it has, and takes the lowest free ones. */
function nodeIdsOf(pools: readonly NodePool[]): number[][] {
  const taken = new Set(pools.flatMap(({ status }) => status?.nodeIds ?? []));
  let next = 0;
  return pools.map(({ spec: { replicas = 1 }, status }) => {
    const ids = (status?.nodeIds ?? []).slice(0, replicas);
    for (; ids.length < replicas; next++) if (!taken.has(next)) ids.push(next);
    return ids;
  });
}

export const kafkaNodePool: Operator<NodePool> = {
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
