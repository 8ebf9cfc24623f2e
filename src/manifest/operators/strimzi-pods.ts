// Follows Strimzi's WorkloadUtils.java, Labels.java and PodDisruptionBudgetUtils.java.
import type { WrittenPodSpec } from "../../model/admission.ts";
import { KINDS } from "../../model/kinds.ts";
import type { KubeObject } from "../../model/objects.ts";
import type { Labels, PodTemplateSpec, ResourceRequirements } from "../../model/pod.ts";
import { POD_NAME_MARK } from "../../model/provenance.ts";
import type { Resource } from "../../model/resource.ts";
import type { Deployment, StatefulSet } from "../../model/workloads.ts";
import {
  budgetFor,
  claimOf,
  fieldAt,
  following,
  type Links,
  made,
  metadataFor,
  POD,
  pick,
  requiringNodes,
  serviceFor,
} from "./operator.ts";

export const CLUSTER = "strimzi.io/cluster";
export const PASSED_ON = [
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

export interface Kafka extends Resource<"Kafka"> {
  spec: {
    kafka?: Component & { rack?: { topologyKey?: string } };
    zookeeper?: Component;
    entityOperator?: Component & { topicOperator?: Component; userOperator?: Component };
    cruiseControl?: Component;
    kafkaExporter?: Component;
  };
}

export interface KafkaNodePool extends Resource<"KafkaNodePool"> {
  spec: Component & { roles?: string[] };
  status?: { nodeIds?: number[] };
}

function selectorOf(cluster: string, component: string): Labels {
  return { [CLUSTER]: cluster, "strimzi.io/kind": "Kafka", "strimzi.io/name": `${cluster}-${component}` };
}

/** A part of a resource, with where it is written. */
interface Written {
  resource: Kafka | KafkaNodePool;
  path: string;
  value: Component;
}

function templateOf(
  owner: Kafka | KafkaNodePool,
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

export function podSetOf(nodes: Nodes): StatefulSet {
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
export function guardsOf(
  { resource, path, value }: Written,
  cluster: string,
  component: string,
  count: number,
): KubeObject[] {
  const matchLabels = selectorOf(cluster, component);
  const minAvailable = Math.max(0, count - (value.template?.podDisruptionBudget?.maxUnavailable ?? 1));
  const links = { spec: following(`${path}.template.podDisruptionBudget.maxUnavailable`) };
  return [
    budgetFor(resource, `${cluster}-${component}`, { selector: { matchLabels }, minAvailable }, links),
    serviceFor(resource, `${cluster}-${component === "kafka" ? "kafka-brokers" : "zookeeper-nodes"}`, matchLabels),
  ];
}

export function deploymentOf(
  kafka: Kafka,
  component: string,
  key: string,
  containers: Record<string, string>,
): Deployment[] {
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
