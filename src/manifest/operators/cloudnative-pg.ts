// Follows CloudNativePG's pkg/specs/pods.go and pkg/specs/poddisruptionbudget.go.
import type { SecurityContext, WrittenPodSpec } from "../../model/admission.ts";
import { KINDS } from "../../model/kinds.ts";
import type { KubeObject } from "../../model/objects.ts";
import type { Affinity, Labels, NodeAffinity, PodAffinity } from "../../model/pod.ts";
import { POD_NAME_MARK } from "../../model/provenance.ts";
import type { Resource } from "../../model/resource.ts";
import type { ClaimSpec } from "../../model/storage.ts";
import { HIBERNATION, HOSTNAME, POD_PATCH, PREFERRED, REQUIRED } from "../../model/well-known.ts";
import type { StatefulSet } from "../../model/workloads.ts";
import { CONTAINER_ADMISSION_FIELDS, POD_ADMISSION_FIELDS } from "../schema/admission.ts";
import { affinity, nodeAffinity } from "../schema/affinity.ts";
import { LABEL_KEY, orEmpty } from "../schema/formats.ts";
import { templateMetadata } from "../schema/metadata.ts";
import { quantity, resourceRequirements } from "../schema/resources.ts";
import { choice, described, flag, list, struct, text } from "../schema/schema.ts";
import { TOPOLOGY_KEYS } from "../schema/selectors.ts";
import { claimSpec } from "../schema/volumes.ts";
import { replicas, resource } from "../schema/workloads.ts";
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
  pick,
  podFields,
  sameNames,
  serviceFor,
} from "./operator.ts";

const PASSED_ON = ["topologySpreadConstraints", "priorityClassName", "schedulerName"] as const;
const BESIDE_AFFINITY = ["nodeSelector", "tolerations"] as const;

interface Storage {
  size?: string;
  storageClass?: string;
  pvcTemplate?: ClaimSpec;
}

interface Rules extends Pick<WrittenPodSpec, (typeof BESIDE_AFFINITY)[number]> {
  enablePodAntiAffinity?: boolean;
  podAntiAffinityType?: "preferred" | "required";
  topologyKey?: string;
  nodeAffinity?: NodeAffinity;
  additionalPodAffinity?: PodAffinity;
  additionalPodAntiAffinity?: PodAffinity;
}

interface Cluster extends Resource<"Cluster"> {
  spec: Pick<WrittenPodSpec, (typeof PASSED_ON)[number] | "resources"> & {
    instances?: number;
    imageName?: string;
    affinity?: Rules;
    inheritedMetadata?: { labels?: Labels; annotations?: Labels };
    storage?: Storage;
    walStorage?: Storage;
    tablespaces?: { name: string; storage?: Storage }[];
    enablePDB?: boolean;
    nodeMaintenanceWindow?: { inProgress?: boolean; reusePVC?: boolean };
    podSecurityContext?: SecurityContext;
    securityContext?: SecurityContext;
  };
}

const storage = open("A volume for each instance.", {
  size: described("As 1Gi.", quantity),
  storageClass: text("Left out, the default class."),
  pvcTemplate: claimSpec,
});

const spec = open("The instances that there should be.", {
  instances: replicas,
  imageName: text("The image to run."),
  affinity: struct<Rules>("Where the instances run.", {
    enablePodAntiAffinity: flag("Left out, true: the instances keep apart."),
    podAntiAffinityType: choice("Left out, preferred.", ["preferred", "required"]),
    topologyKey: text("What they keep apart by. Left out, the hostname.", orEmpty(LABEL_KEY), TOPOLOGY_KEYS),
    nodeAffinity,
    additionalPodAffinity: affinity.fields.get("podAffinity")!,
    additionalPodAntiAffinity: affinity.fields.get("podAntiAffinity")!,
    ...(podFields(BESIDE_AFFINITY) as Record<(typeof BESIDE_AFFINITY)[number], typeof storage>),
  }),
  ...podFields(PASSED_ON),
  resources: resourceRequirements,
  inheritedMetadata: templateMetadata,
  storage,
  walStorage: storage,
  tablespaces: list("More volumes.", open("One.", { name: text("Its name."), storage }, "name")),
  enablePDB: flag("Left out, true: budgets guard the primary and the replicas."),
  nodeMaintenanceWindow: open("Lifts budgets for a while.", {
    inProgress: flag("Whether it is open."),
    reusePVC: flag("Left out, true: an instance waits for its volume."),
  }),
  podSecurityContext: POD_ADMISSION_FIELDS.securityContext,
  securityContext: CONTAINER_ADMISSION_FIELDS.securityContext,
});

/** The operator's own term comes last, so that the written ones keep their places. */
function affinityOf({ metadata, spec: { affinity: rules = {} } }: Cluster): [Affinity, Links] {
  const { enablePodAntiAffinity = true, podAntiAffinityType, additionalPodAntiAffinity: more } = rules;
  const matchExpressions = [
    { key: "cnpg.io/cluster", operator: "In" as const, values: [metadata.name] },
    { key: "cnpg.io/podRole", operator: "In" as const, values: ["instance"] },
  ];
  const term = { labelSelector: { matchExpressions }, topologyKey: rules.topologyKey || HOSTNAME };
  const isRequired = podAntiAffinityType === "required";
  const own = isRequired
    ? { [REQUIRED]: [...(more?.[REQUIRED] ?? []), term] }
    : { [PREFERRED]: [...(more?.[PREFERRED] ?? []), { weight: 100, podAffinityTerm: term }] };
  const section = isRequired ? REQUIRED : PREFERRED;
  const at = `${POD}.affinity.podAntiAffinity.${section}.${more?.[section]?.length ?? 0}`;
  const links = {
    [`${POD}.affinity.nodeAffinity`]: "spec.affinity.nodeAffinity",
    [`${POD}.affinity.podAffinity`]: "spec.affinity.additionalPodAffinity",
    [`${POD}.affinity.podAntiAffinity`]: "spec.affinity.additionalPodAntiAffinity",
    ...(enablePodAntiAffinity && {
      [at]: following("spec.affinity.podAntiAffinityType"),
      [`${at}${isRequired ? "" : ".podAffinityTerm"}.topologyKey`]: "spec.affinity.topologyKey",
    }),
  };
  const podAntiAffinity = enablePodAntiAffinity ? { ...more, ...own } : more;
  return [{ nodeAffinity: rules.nodeAffinity, podAffinity: rules.additionalPodAffinity, podAntiAffinity }, links];
}

function instancesOf(object: Cluster): StatefulSet {
  const { metadata, spec } = object;
  const { name } = metadata;
  const [affinity, links] = affinityOf(object);
  const matchLabels = { "cnpg.io/cluster": name, "cnpg.io/podRole": "instance" };
  const labels = {
    ...spec.inheritedMetadata?.labels,
    "app.kubernetes.io/name": "postgresql",
    "app.kubernetes.io/instance": name,
    "app.kubernetes.io/component": "database",
    "app.kubernetes.io/managed-by": "cloudnative-pg",
    ...matchLabels,
  };
  const container = { name: "postgres", image: spec.imageName, resources: spec.resources };
  const pod: WrittenPodSpec = {
    ...pick(spec, PASSED_ON),
    ...pick(spec.affinity, BESIDE_AFFINITY),
    affinity,
    securityContext: { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" }, ...spec.podSecurityContext },
    containers: [{ ...container, securityContext: { ...LOCKED_DOWN, ...spec.securityContext } }],
    volumes: [{ name: "scratch-data", emptyDir: {} }],
  };
  const volumes = [
    { name: "pgdata", suffix: "", path: "spec.storage", storage: spec.storage },
    ...(spec.walStorage ? [{ name: "pg-wal", suffix: "-wal", path: "spec.walStorage", storage: spec.walStorage }] : []),
    ...(spec.tablespaces ?? []).map(({ name, storage }, i) => {
      const plain = name.toLowerCase().replace(/[^a-z\d]/g, "-");
      return { name: `tbs-${plain}`, suffix: `-tbs-${plain}`, path: `spec.tablespaces.${i}.storage`, storage };
    }),
  ];
  const volumeClaimTemplates = volumes.map(({ name, storage: { size, storageClass, pvcTemplate } = {} }) => ({
    metadata: { name },
    spec: { ...claimOf(storageClass, size), ...pvcTemplate, ...(storageClass && { storageClassName: storageClass }) },
  }));
  const template = { metadata: { labels, annotations: spec.inheritedMetadata?.annotations }, spec: pod };
  const count = metadata.annotations?.[HIBERNATION] === "on" ? 0 : (spec.instances ?? 1);
  const statefulSet: StatefulSet = {
    apiVersion: "apps/v1",
    kind: "StatefulSet",
    metadata: metadataFor(object, name),
    spec: { replicas: count, selector: { matchLabels }, template, volumeClaimTemplates },
  };
  const row = KINDS["Cluster.postgresql.cnpg.io"].pods!;
  const claimNames = volumes.map(({ suffix }) => POD_NAME_MARK + suffix);
  return made(
    object,
    statefulSet,
    {
      "spec.replicas": "spec.instances",
      "spec.template.metadata": "spec.inheritedMetadata",
      ...sameNames(POD, "spec", PASSED_ON),
      ...sameNames(POD, "spec.affinity", BESIDE_AFFINITY),
      ...links,
      [`${POD}.containers.0.resources`]: "spec.resources",
      ...Object.fromEntries(volumes.map(({ path }, i) => [`spec.volumeClaimTemplates.${i}`, following(path)])),
    },
    {
      standsFor: { kind: object.kind, row },
      podSet: { prefix: name, ordinals: [], firstSpare: 1, claimNames, nameLabels: ["cnpg.io/instanceName"] },
    },
  );
}

function budgetsOf(object: Cluster): KubeObject[] {
  const { name } = object.metadata;
  const { instances = 1, enablePDB = true, nodeMaintenanceWindow: window } = object.spec;
  const isLifted = window?.inProgress && (window.reusePVC ?? true);
  const budget = (suffix: string, role: string, minAvailable: number): KubeObject => {
    const selector = { matchLabels: { "cnpg.io/cluster": name, "cnpg.io/instanceRole": role } };
    return budgetFor(object, name + suffix, { selector, minAvailable }, { spec: following("spec.instances") });
  };
  return [
    ...(enablePDB && !(isLifted && instances === 1) ? [budget("-primary", "primary", 1)] : []),
    ...(enablePDB && !isLifted && instances >= 3 ? [budget("", "replica", instances - 2)] : []),
  ];
}

export const postgresCluster: Operator<Cluster> = {
  schema: resource("A PostgreSQL primary and its replicas, which CloudNativePG runs.", spec),
  make(object, context) {
    const { name, annotations } = object.metadata;
    if (annotations?.[POD_PATCH] !== undefined)
      context.notModelled(`The patch in ${POD_PATCH} is not applied to the pods of ${name}.`, "metadata.annotations");
    const service = serviceFor(object, `${name}-r`, { "cnpg.io/cluster": name, "cnpg.io/podRole": "instance" });
    return [instancesOf(object), ...budgetsOf(object), service];
  },
};
