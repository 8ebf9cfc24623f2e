// Follows the Prometheus Operator's pkg/prometheus/server/statefulset.go and pkg/alertmanager/statefulset.go.
import type { WrittenContainer, WrittenPodSpec } from "../../model/admission.ts";
import type { Labels, ResourceRequirements, TopologySpreadConstraint, Volume } from "../../model/pod.ts";
import type { Resource } from "../../model/resource.ts";
import type { ClaimSpec } from "../../model/storage.ts";
import type { StatefulSet } from "../../model/workloads.ts";
import { spreadConstraints } from "../schema/affinity.ts";
import { templateMetadata } from "../schema/metadata.ts";
import { resourceRequirements } from "../schema/resources.ts";
import { choice, flag, integer, type Schema, type SchemaOf, text } from "../schema/schema.ts";
import { claimSpec } from "../schema/volumes.ts";
import { replicas, resource } from "../schema/workloads.ts";
import {
  following,
  LOCKED_DOWN,
  made,
  mergeContainers,
  metadataFor,
  type Operator,
  open,
  POD,
  pick,
  podFields,
  sameNames,
} from "./operator.ts";

const SHARD = "operator.prometheus.io/shard";
const PASSED_ON = [
  "affinity",
  "nodeSelector",
  "tolerations",
  "priorityClassName",
  "schedulerName",
  "securityContext",
  "hostNetwork",
  "initContainers",
] as const;

interface Server extends Resource<"Prometheus" | "Alertmanager"> {
  spec: Partial<Pick<WrittenPodSpec, (typeof PASSED_ON)[number] | "containers" | "volumes" | "resources">> & {
    replicas?: number;
    shards?: number;
    shardingStrategy?: { mode?: string };
    version?: string;
    image?: string;
    listenLocal?: boolean;
    podMetadata?: { labels?: Labels; annotations?: Labels };
    podManagementPolicy?: StatefulSet["spec"]["podManagementPolicy"];
    topologySpreadConstraints?: (TopologySpreadConstraint & { additionalLabelSelectors?: string })[];
    thanos?: { resources?: ResourceRequirements };
    storage?: {
      emptyDir?: Volume["emptyDir"];
      ephemeral?: { volumeClaimTemplate?: { spec?: ClaimSpec } };
      volumeClaimTemplate?: { metadata?: { name?: string }; spec?: ClaimSpec };
    };
  };
}

function constraintsSchema(): Schema {
  const constraints = spreadConstraints as SchemaOf<"list">;
  const item = constraints.items as SchemaOf<"struct">;
  const added = choice("Adds the pods' own labels to labelSelector.", ["OnResource", "OnShard"]);
  return { ...constraints, items: { ...item, fields: new Map([...item.fields, ["additionalLabelSelectors", added]]) } };
}

const claimTemplate = open("A claim for each replica.", {
  metadata: open("Its name.", { name: text("Its name.") }),
  spec: claimSpec,
});

const FIELDS = {
  replicas,
  version: text("The version to run."),
  image: text("The image to run."),
  listenLocal: flag("It takes no port, even with hostNetwork."),
  resources: resourceRequirements,
  podMetadata: templateMetadata,
  podManagementPolicy: choice("Left out, Parallel.", ["OrderedReady", "Parallel"]),
  topologySpreadConstraints: constraintsSchema(),
  ...podFields([...PASSED_ON, "containers", "volumes"]),
  storage: open("Where the data goes. Left out, an emptyDir.", {
    emptyDir: open("Scratch space.", { medium: text("Memory, or the node's disk if left out.") }),
    ephemeral: open("A volume that lives as long as its pod.", {
      volumeClaimTemplate: open("Its claim.", { spec: claimSpec }),
    }),
    volumeClaimTemplate: claimTemplate,
  }),
};

const RELOADER = { cpu: "10m", memory: "50Mi" };

function containersOf({ kind, spec }: Server): WrittenContainer[] {
  const name = kind.toLowerCase();
  const memory = kind === "Alertmanager" && { memory: "200Mi" };
  const main = {
    name,
    image: spec.image ?? (spec.version && `quay.io/prometheus/${name}:${spec.version}`),
    resources: { ...spec.resources, requests: { ...memory, ...spec.resources?.requests } },
    ports: spec.listenLocal ? [] : [{ containerPort: kind === "Alertmanager" ? 9093 : 9090 }],
  };
  const sidecars = [
    { name: "config-reloader", resources: { requests: RELOADER, limits: RELOADER } },
    ...(spec.thanos ? [{ name: "thanos-sidecar", resources: spec.thanos.resources }] : []),
  ];
  const own = [main, ...sidecars].map((container) => ({ ...container, securityContext: LOCKED_DOWN }));
  return mergeContainers(own, spec.containers);
}

function statefulSetOf(object: Server, name: string, own: Labels): StatefulSet {
  const { kind, metadata, spec } = object;
  const app = kind.toLowerCase();
  const matchLabels = {
    "app.kubernetes.io/name": app,
    "app.kubernetes.io/managed-by": "prometheus-operator",
    "app.kubernetes.io/instance": metadata.name,
    [app]: metadata.name,
    ...own,
  };
  const { [SHARD]: _, ...ofResource } = matchLabels;
  const topologySpreadConstraints = spec.topologySpreadConstraints?.map(
    ({ additionalLabelSelectors, ...constraint }) => {
      if (!additionalLabelSelectors) return constraint;
      const { labelSelector } = constraint;
      const added = additionalLabelSelectors === "OnShard" ? matchLabels : ofResource;
      return {
        ...constraint,
        labelSelector: { ...labelSelector, matchLabels: { ...labelSelector?.matchLabels, ...added } },
      };
    },
  );
  const { emptyDir, ephemeral, volumeClaimTemplate } = spec.storage ?? { emptyDir: {} };
  const data = `${app}-${metadata.name}-db`;
  const scratch = (emptyDir ?? ephemeral) && { name: data, ...(emptyDir ? { emptyDir } : { ephemeral }) };
  const claim = {
    metadata: { name: volumeClaimTemplate?.metadata?.name || data },
    spec: { accessModes: ["ReadWriteOnce"], ...volumeClaimTemplate?.spec },
  };
  const pod: WrittenPodSpec = {
    securityContext: {},
    ...pick(spec, PASSED_ON),
    topologySpreadConstraints,
    containers: containersOf(object),
    volumes: [...(spec.volumes ?? []), ...(scratch ? [scratch as Volume] : [])],
  };
  const version = spec.version && { "app.kubernetes.io/version": spec.version.replace(/^v/, "") };
  const labels = { ...version, ...spec.podMetadata?.labels, ...matchLabels };
  const statefulSet: StatefulSet = {
    apiVersion: "apps/v1",
    kind: "StatefulSet",
    metadata: metadataFor(object, name),
    spec: {
      replicas: spec.replicas ?? 1,
      podManagementPolicy: spec.podManagementPolicy ?? "Parallel",
      selector: { matchLabels },
      template: { metadata: { labels, annotations: spec.podMetadata?.annotations }, spec: pod },
      volumeClaimTemplates: scratch ? [] : [claim],
    },
  };
  return made(object, statefulSet, {
    "spec.replicas": "spec.replicas",
    "spec.template.metadata": "spec.podMetadata",
    "spec.volumeClaimTemplates.0": "spec.storage.volumeClaimTemplate",
    ...sameNames(POD, "spec", [...PASSED_ON, "topologySpreadConstraints"]),
    [`${POD}.containers.0.resources`]: "spec.resources",
    [`${POD}.volumes`]: following("spec.storage"),
  });
}

export const prometheus: Operator<Server> = {
  schema: resource(
    "A Prometheus, which its operator runs as one StatefulSet for each shard.",
    open("The pods that there should be.", {
      ...FIELDS,
      shards: integer("How many sets of replicas there are. Left out, 1.", 0, 1000),
      shardingStrategy: open("How targets are shared out.", { mode: text("Topology ties each shard to a zone.") }),
      thanos: open("Adds a sidecar.", { resources: resourceRequirements }),
    }),
  ),
  make(object, context) {
    const { name } = object.metadata;
    if (object.spec.shardingStrategy?.mode === "Topology")
      context.notModelled(
        "Sharding by topology is not modelled, so no shard is tied to a zone.",
        "spec.shardingStrategy",
      );
    return Array.from({ length: object.spec.shards || 1 }, (_, shard) =>
      statefulSetOf(object, `prometheus-${name}${shard > 0 ? `-shard-${shard}` : ""}`, {
        "operator.prometheus.io/name": name,
        [SHARD]: String(shard),
      }),
    );
  },
};

export const alertmanager: Operator<Server> = {
  schema: resource(
    "An Alertmanager, which its operator runs as a StatefulSet.",
    open("The pods that there should be.", FIELDS),
  ),
  make: (object) => [statefulSetOf(object, `alertmanager-${object.metadata.name}`, {})],
};
