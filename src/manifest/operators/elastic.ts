// Follows ECK's pkg/controller/elasticsearch: nodespec/podspec.go, label/label.go and pdb/.
import type { WrittenPodSpec } from "../../model/admission.ts";
import { sumOf } from "../../model/collections.ts";
import type { KubeObject, PodDisruptionBudget } from "../../model/objects.ts";
import type { PodTemplateSpec, ResourceRequirements } from "../../model/pod.ts";
import type { Resource } from "../../model/resource.ts";
import { HOSTNAME, PREFERRED, ZONE } from "../../model/well-known.ts";
import type { StatefulSet } from "../../model/workloads.ts";
import { podDisruptionBudget } from "../schema/cluster.ts";
import { DNS_LABEL, LABEL_KEY } from "../schema/formats.ts";
import { templateMetadata } from "../schema/metadata.ts";
import { resourceRequirements } from "../schema/resources.ts";
import { distinct, flag, list, text } from "../schema/schema.ts";
import { claimTemplates, replicas, resource } from "../schema/workloads.ts";
import { type Fields, valueAt } from "../text/value.ts";
import {
  budgetFor,
  claimOf,
  following,
  type Links,
  LOCKED_DOWN,
  made,
  metadataFor,
  type Operator,
  open,
  POD,
  partialPodSpec,
  requiringNodes,
} from "./operator.ts";

const PREFIX = "elasticsearch.k8s.elastic.co/";
const CLUSTER_NAME = `${PREFIX}cluster-name`;
const MAIN = "elasticsearch";
const DATA_ROLES = ["data", "data_content", "data_hot", "data_warm", "data_cold"];
const ROLES = [
  "master",
  ...DATA_ROLES,
  "data_frozen",
  "ingest",
  "ml",
  "transform",
  "remote_cluster_client",
  "voting_only",
];
const DEFAULT_RESOURCES = { requests: { memory: "2Gi" }, limits: { memory: "2Gi" } };

interface NodeSet {
  name: string;
  count?: number;
  config?: Fields;
  resources?: ResourceRequirements;
  zoneAwareness?: { topologyKey?: string; zones?: string[] };
  podTemplate?: Pick<PodTemplateSpec, "metadata"> & { spec?: Partial<WrittenPodSpec> };
  volumeClaimTemplates?: StatefulSet["spec"]["volumeClaimTemplates"];
}

interface Elasticsearch extends Resource<"Elasticsearch"> {
  spec: {
    version?: string;
    image?: string;
    nodeSets: NodeSet[];
    podDisruptionBudget?: Pick<PodDisruptionBudget, "spec"> & { metadata?: object };
  };
  status?: { health?: string };
}

const roles = list("What the nodes do. Left out, everything.", text(""));
const SWITCHES = ["master", "data", "ingest"];

const nodeSet = open(
  "Nodes of one shape, which become a StatefulSet.",
  {
    name: text("Unique in the cluster.", DNS_LABEL),
    count: replicas,
    config: open("Elasticsearch's settings. Only the roles are read.", {
      "node.roles": roles,
      ...Object.fromEntries(SWITCHES.map((role) => [`node.${role}`, flag("The older way to say a role.")])),
      node: open("The same, nested.", {
        roles,
        ...Object.fromEntries(SWITCHES.map((role) => [role, flag("The older way to say a role.")])),
      }),
    }),
    resources: resourceRequirements,
    zoneAwareness: open("Spreads the nodes evenly over zones.", {
      topologyKey: text("Left out, the zone.", LABEL_KEY),
      zones: list("Left out, all.", text("")),
    }),
    podTemplate: open("Added to the operator's own. Any affinity here replaces its anti-affinity.", {
      metadata: templateMetadata,
      spec: partialPodSpec,
    }),
    volumeClaimTemplates: claimTemplates,
  },
  "name",
);

function hasRole({ config }: NodeSet, role: string): boolean {
  const setting = (name: string): unknown => config?.[`node.${name}`] ?? valueAt(config, ["node", name]);
  const listed = setting("roles");
  if (Array.isArray(listed)) return listed.includes(role);
  return Boolean(setting(role.replace(/^data_.*/, "data")) ?? role !== "voting_only");
}

/** The written containers keep their places, and the main one is added if it is not among them. */
function containersOf({ spec }: Elasticsearch, set: NodeSet, path: string): [WrittenPodSpec["containers"], Links] {
  const written = set.podTemplate?.spec?.containers ?? [];
  const found = written.findIndex(({ name }) => name === MAIN);
  const at = found < 0 ? written.length : found;
  const { requests, limits } = written[at]?.resources ?? {};
  const isSized = requests ?? limits ?? set.resources;
  const resources = isSized
    ? { requests: { ...requests, ...set.resources?.requests }, limits: { ...limits, ...set.resources?.limits } }
    : DEFAULT_RESOURCES;
  const image = spec.image ?? `docker.elastic.co/elasticsearch/elasticsearch:${spec.version}`;
  const main = {
    name: MAIN,
    image,
    securityContext: { ...LOCKED_DOWN, runAsNonRoot: true },
    ...written[at],
    resources,
  };
  const to = `${path}.podTemplate.spec.containers.${at}`;
  const links = {
    [`${POD}.containers.${at}`]: { to, assumed: { name: MAIN } },
    [`${POD}.containers.${at}.resources`]: set.resources
      ? `${path}.resources`
      : { to: `${to}.resources`, assumed: DEFAULT_RESOURCES },
  };
  return [written.toSpliced(at, 1, main), links];
}

function statefulSetOf(object: Elasticsearch, set: NodeSet, index: number): StatefulSet {
  const path = `spec.nodeSets.${index}`;
  const name = `${object.metadata.name}-es-${set.name}`;
  const ofCluster = { [CLUSTER_NAME]: object.metadata.name };
  const ofSet = { ...ofCluster, [`${PREFIX}statefulset-name`]: name };
  const matchLabels = { "common.k8s.elastic.co/type": MAIN, ...ofSet };
  const labels = {
    ...Object.fromEntries(ROLES.map((role) => [`${PREFIX}node-${role}`, String(hasRole(set, role))])),
    ...(object.spec.version && { [`${PREFIX}version`]: object.spec.version }),
    ...set.podTemplate?.metadata?.labels,
    ...matchLabels,
  };
  const podAffinityTerm = { topologyKey: HOSTNAME, labelSelector: { matchLabels: ofCluster } };
  const apart = { podAntiAffinity: { [PREFERRED]: [{ weight: 100, podAffinityTerm }] } };
  const [containers, links] = containersOf(object, set, path);
  const written = set.podTemplate?.spec;
  const pod: WrittenPodSpec = {
    securityContext: { seccompProfile: { type: "RuntimeDefault" } },
    affinity: apart,
    ...written,
    containers,
  };

  // Once one set knows its zones, every set must run where there is one.
  const aware = set.zoneAwareness ?? object.spec.nodeSets.find(({ zoneAwareness }) => zoneAwareness)?.zoneAwareness;
  const [key, values] = [aware?.topologyKey ?? ZONE, set.zoneAwareness?.zones];
  if (aware)
    pod.affinity = requiringNodes(
      pod.affinity,
      values?.length ? { key, operator: "In", values } : { key, operator: "Exists" },
    );
  const constraints = written?.topologySpreadConstraints ?? [];
  if (set.zoneAwareness) {
    const own = {
      maxSkew: 1,
      topologyKey: key,
      whenUnsatisfiable: "DoNotSchedule" as const,
      labelSelector: { matchLabels: ofSet },
    };
    const isWritten = constraints.some(({ topologyKey }) => topologyKey === key);
    pod.topologySpreadConstraints = isWritten
      ? constraints.map((one) => (one.topologyKey === key ? { ...own, ...one } : one))
      : [...constraints, own];
    if (!isWritten)
      links[`${POD}.topologySpreadConstraints.${constraints.length}`] = following(`${path}.zoneAwareness`);
  }

  const hasData =
    set.volumeClaimTemplates?.length || written?.volumes?.some(({ name }) => name === "elasticsearch-data");
  const claims = hasData
    ? set.volumeClaimTemplates
    : [{ metadata: { name: "elasticsearch-data" }, spec: claimOf(undefined, "1Gi") }];
  const statefulSet: StatefulSet = {
    apiVersion: "apps/v1",
    kind: "StatefulSet",
    metadata: metadataFor(object, name),
    spec: {
      replicas: set.count ?? 0,
      podManagementPolicy: "Parallel",
      selector: { matchLabels },
      template: { metadata: { labels, annotations: set.podTemplate?.metadata?.annotations }, spec: pod },
      volumeClaimTemplates: claims,
    },
  };
  return made(object, statefulSet, {
    "spec.replicas": `${path}.count`,
    "spec.template": `${path}.podTemplate`,
    "spec.volumeClaimTemplates": hasData ? `${path}.volumeClaimTemplates` : following(path),
    [`${POD}.affinity`]: { to: `${path}.podTemplate.spec.affinity`, assumed: apart },
    ...links,
  });
}

/** As under the basic licence: one budget, which lets one pod go unless that would take a whole role down. */
function budgetsOf(object: Elasticsearch): KubeObject[] {
  const { nodeSets, podDisruptionBudget: written } = object.spec;
  const name = `${object.metadata.name}-es-default`;
  if (written?.spec && Object.keys(written.spec).length > 0)
    return [budgetFor(object, name, written.spec, { spec: "spec.podDisruptionBudget.spec" })];
  if (written && Object.keys(written.metadata ?? {}).length === 0) return [];
  const countWith = (...any: string[]): number =>
    sumOf(nodeSets, (set) => (any.length === 0 || any.some((role) => hasRole(set, role)) ? (set.count ?? 0) : 0));
  const isFragile =
    (object.status?.health ?? "green") !== "green" ||
    [["master"], DATA_ROLES, ["ingest"]].some((any) => countWith(...any) === 1);
  const minAvailable = Math.max(0, countWith() - (countWith() === 1 || !isFragile ? 1 : 0));
  const selector = { matchLabels: { [CLUSTER_NAME]: object.metadata.name } };
  return [budgetFor(object, name, { selector, minAvailable }, { spec: following("spec.podDisruptionBudget") })];
}

export const elasticsearch: Operator<Elasticsearch> = {
  schema: resource(
    "An Elasticsearch cluster, which ECK runs.",
    open(
      "The nodes that there should be.",
      {
        version: text("The version to run."),
        image: text("The image to run."),
        nodeSets: list("Its nodes.", nodeSet, { rule: distinct<NodeSet>("The node set", ({ name }) => name) }),
        podDisruptionBudget: open("Replaces the default budget. {} leaves none.", {
          metadata: templateMetadata,
          spec: podDisruptionBudget.fields.get("spec")!,
        }),
      },
      "nodeSets",
    ),
    open("Its state.", { health: text("Unless it is green, the default budget lets no pod go.") }),
  ),
  make: (object) => [
    ...object.spec.nodeSets.map((set, index) => statefulSetOf(object, set, index)),
    ...budgetsOf(object),
  ],
};
