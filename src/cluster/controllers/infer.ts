// Workloads made up from the pods that name them as their owner.
import { countOf } from "../../model/collections.ts";
import { fieldOf } from "../../model/field.ts";
import type { Pod as PodObject } from "../../model/objects.ts";
import type { Labels, ObjectMeta, PodTemplateSpec } from "../../model/pod.ts";
import { POD_NAME_MARK, withProvenance } from "../../model/provenance.ts";
import { CONTROLLER_REVISION_HASH, POD_TEMPLATE_HASH, ROLLOUT_HASH } from "../../model/well-known.ts";
import type {
  DaemonSet,
  Deployment,
  Job,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
} from "../../model/workloads.ts";
import type { Definition } from "./controller.ts";
import { withRequiredNodes } from "./daemon-set.ts";
import type { FoundReplicaSet } from "./deployment.ts";
import { ORDINAL } from "./pod-set.ts";
import { POD_INDEX, POD_NAME } from "./stateful-set.ts";

type Pods = readonly [PodObject, ...PodObject[]];

function without(labels: Labels = {}, ...keys: string[]): Labels {
  return Object.fromEntries(Object.entries(labels).filter(([key]) => !keys.includes(key)));
}

/** The first pod's spec, with the labels that all the pods share. */
function templateOf([sample, ...others]: Pods): PodTemplateSpec {
  const { labels = {}, annotations } = sample.metadata;
  const varying = Object.keys(labels).filter((key) =>
    others.some(({ metadata }) => metadata.labels?.[key] !== labels[key]),
  );
  return {
    metadata: { labels: without(labels, ...varying), annotations },
    spec: { ...sample.spec, nodeName: undefined },
  };
}

export function inferReplicaSet(metadata: ObjectMeta, pods: Pods): Definition<ReplicaSet> {
  const template = templateOf(pods);
  const replicas = countOf(pods, (pod) => !pod.metadata.deletionTimestamp);
  const spec = { replicas, template, selector: { matchLabels: template.metadata?.labels } };
  return { object: { apiVersion: "apps/v1", kind: "ReplicaSet", metadata, spec }, podSpec: fieldOf(pods[0], "spec") };
}

export function inferReplicationController(metadata: ObjectMeta, pods: Pods): Definition<ReplicationController> {
  const { object, podSpec } = inferReplicaSet(metadata, pods);
  return {
    podSpec,
    object: { ...object, kind: "ReplicationController", spec: { ...object.spec, selector: undefined } },
  };
}

/** Its limits are not known, so it is given the usual ones. */
export function inferJob(metadata: ObjectMeta, pods: Pods): Definition<Job> {
  const { object, podSpec } = inferReplicaSet(metadata, pods);
  const spec = { parallelism: object.spec.replicas, template: object.spec.template };
  return { podSpec, object: { apiVersion: "batch/v1", kind: "Job", metadata, spec } };
}

/** From its ReplicaSets, oldest first. */
export function inferDeployment(metadata: ObjectMeta, sets: readonly FoundReplicaSet[]): Definition<Deployment> {
  const inUse = sets.filter(({ definition }) => definition.object.spec.replicas !== 0);
  const { object, podSpec } = (inUse.at(-1) ?? sets.at(-1)!).definition;
  const { selector, template } = object.spec;
  const spec = {
    replicas: inUse.reduce((sum, { definition }) => sum + (definition.object.spec.replicas ?? 1), 0),
    selector: { ...selector, matchLabels: without(selector.matchLabels, POD_TEMPLATE_HASH, ROLLOUT_HASH) },
    template,
  };
  return { podSpec, object: { apiVersion: "apps/v1", kind: "Deployment", metadata, spec } };
}

export function inferStatefulSet(metadata: ObjectMeta, pods: Pods): Definition<StatefulSet> {
  const { object, podSpec } = inferReplicaSet(metadata, pods);
  const { template } = object.spec;
  const suffix = `-${pods[0].metadata.name}`;
  const claimOf = ({ persistentVolumeClaim }: { persistentVolumeClaim?: { claimName: string } }): string =>
    persistentVolumeClaim?.claimName.endsWith(suffix) ? persistentVolumeClaim.claimName.slice(0, -suffix.length) : "";
  const volumes = template.spec.volumes ?? [];
  const labels = without(template.metadata?.labels, CONTROLLER_REVISION_HASH, POD_NAME, POD_INDEX);
  const spec = {
    selector: { matchLabels: labels },
    template: {
      metadata: { ...template.metadata, labels },
      spec: { ...template.spec, volumes: volumes.filter((volume) => !claimOf(volume)) },
    },
    volumeClaimTemplates: volumes.filter(claimOf).map((volume) => ({ metadata: { name: claimOf(volume) } })),
  };
  return { podSpec, object: { ...object, kind: "StatefulSet", spec } };
}

/** For an owner that runs its pods itself. A further pod is like the first, but for its name wherever that stands. */
export function inferPodSet(metadata: ObjectMeta, pods: Pods): Definition<StatefulSet> {
  const { object, podSpec } = inferReplicaSet(metadata, pods);
  const { name, labels = {} } = pods[0].metadata;
  const { selector, template } = object.spec;
  const prefix = ORDINAL.test(name) ? name.replace(ORDINAL, "") : undefined;
  const volumes = template.spec.volumes ?? [];
  const own = volumes.filter(({ persistentVolumeClaim }) => prefix && persistentVolumeClaim?.claimName.includes(name));
  const spec = {
    selector,
    podManagementPolicy: "Parallel" as const,
    template: { ...template, spec: { ...template.spec, volumes: volumes.filter((volume) => !own.includes(volume)) } },
    volumeClaimTemplates: own.map((volume) => ({ metadata: { name: volume.name } })),
  };
  const podSet = {
    prefix,
    ordinals: [],
    firstSpare: 0,
    claimNames: own.map(({ persistentVolumeClaim }) => persistentVolumeClaim!.claimName.replace(name, POD_NAME_MARK)),
    nameLabels: Object.keys(labels).filter((key) => labels[key] === name),
  };
  return {
    podSpec,
    object: withProvenance({ ...object, kind: "StatefulSet" as const, spec }, { podSet, isAsFound: true }),
  };
}

export function inferDaemonSet(metadata: ObjectMeta, pods: Pods): Definition<DaemonSet> {
  const { object, podSpec } = inferReplicaSet(metadata, pods);
  const { selector, template } = object.spec;
  const spec = { selector, template: { ...template, spec: withRequiredNodes(template.spec, undefined) } };
  return { podSpec, object: { ...object, kind: "DaemonSet", spec } };
}
