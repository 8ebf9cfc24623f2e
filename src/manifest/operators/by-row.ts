// A kind that does no more than its row says: one workload, from the fields that the row points to.
import type { PodsRow } from "../../model/kinds.ts";
import type { Labels, PodSpec, PodTemplateSpec } from "../../model/pod.ts";
import type { Resource } from "../../model/resource.ts";
import type { Workload } from "../../model/workloads.ts";
import { metadata, TYPE_FIELDS, templateMetadata } from "../schema/metadata.ts";
import { STAND_IN_CONTAINER } from "../schema/pod.ts";
import { resourceRequirements } from "../schema/resources.ts";
import type { Schema } from "../schema/schema.ts";
import { claimTemplates, replicas, rollingUpdate } from "../schema/workloads.ts";
import { pathOf, valueAt } from "../text/value.ts";
import {
  following,
  type Links,
  made,
  metadataFor,
  type Operator,
  open,
  POD,
  partialPodSpec,
  pick,
  podFields,
  sameNames,
} from "./operator.ts";

/** What a resource often has of a pod's spec, side by side, in place of a template. */
const PLACEMENT = [
  "affinity",
  "nodeSelector",
  "tolerations",
  "topologySpreadConstraints",
  "priorityClassName",
  "schedulerName",
] as const;

/** A tree of structs with each schema at its path. */
function structOf(fields: readonly (readonly [path: readonly string[], schema: Schema])[]): Record<string, Schema> {
  const names = [...new Set(fields.map(([[name = ""]]) => name))];
  return Object.fromEntries(
    names.map((name) => {
      const inner = fields
        .filter(([path]) => path[0] === name)
        .map(([path, schema]) => [path.slice(1), schema] as const);
      return [name, inner.find(([path]) => path.length === 0)?.[1] ?? open("It bears on the pods.", structOf(inner))];
    }),
  );
}

function schemaOf(row: PodsRow): Schema {
  const placement = { ...podFields(PLACEMENT), resources: resourceRequirements };
  const fields: [string | undefined, Schema][] = [
    [row.replicas, replicas],
    [row.template, open("What each pod is made from.", { metadata: templateMetadata, spec: partialPodSpec })],
    [row.rollingUpdate, { ...rollingUpdate, unread: "any" }],
    [row.volumeClaimTemplates, claimTemplates],
    ...Object.entries(placement).map(([name, schema]): [string | undefined, Schema] => [
      row.placement && `${row.placement}.${name}`,
      schema,
    ]),
  ];
  const own = structOf(fields.flatMap(([path, schema]) => (path ? [[path.split("."), schema] as const] : [])));
  return open(`Makes pods as a ${row.like} does.`, { ...TYPE_FIELDS, ...own, metadata }, "metadata");
}

function workloadOf(resource: Resource<string>, row: PodsRow, given: Labels): Workload {
  const at = (path: string | undefined): unknown => (path === undefined ? undefined : valueAt(resource, pathOf(path)));
  const template = at(row.template) as Partial<PodTemplateSpec> | undefined;
  const placement = at(row.placement) as Partial<PodSpec> | undefined;
  const { name } = resource.metadata;
  const labels = { ...template?.metadata?.labels, ...given };
  if (Object.keys(labels).length === 0) Object.assign(labels, { app: name });
  const hasContainers = Boolean(template?.spec?.containers?.length);
  const containers = hasContainers
    ? template?.spec?.containers
    : [{ ...STAND_IN_CONTAINER, resources: placement?.resources }];
  const count = row.like === "Job" ? "parallelism" : "replicas";
  const spec = {
    [count]: at(row.replicas),
    selector: row.like === "ReplicationController" ? labels : { matchLabels: labels },
    template: {
      metadata: { ...template?.metadata, labels },
      spec: { ...template?.spec, ...pick(placement, PLACEMENT), containers },
    },
    [row.like === "Deployment" ? "strategy" : "updateStrategy"]: { rollingUpdate: at(row.rollingUpdate) },
    volumeClaimTemplates: at(row.volumeClaimTemplates),
  };
  const links: Links = {
    ...(row.replicas && { [`spec.${count}`]: row.replicas }),
    ...(row.template && { "spec.template": row.template }),
    ...(row.template && !hasContainers && { [`${POD}.containers`]: following(row.template) }),
    ...(row.placement && sameNames(POD, row.placement, PLACEMENT)),
    ...(row.placement && !hasContainers && { [`${POD}.containers.0.resources`]: `${row.placement}.resources` }),
    ...(row.rollingUpdate && {
      "spec.strategy.rollingUpdate": row.rollingUpdate,
      "spec.updateStrategy.rollingUpdate": row.rollingUpdate,
    }),
    ...(row.volumeClaimTemplates && { "spec.volumeClaimTemplates": row.volumeClaimTemplates }),
  };
  const object = {
    apiVersion: "apps/v1",
    kind: row.like,
    metadata: metadataFor(resource, name),
    spec,
  } as unknown as Workload;
  return made(resource, object, links, { standsFor: { kind: resource.kind, row } });
}

export function byRow(row: PodsRow): Operator {
  const labelsFor = ({ metadata }: Resource<string>): Labels =>
    Object.fromEntries(Object.entries(row.labels ?? {}).map(([key, value]) => [key, value || metadata.name]));
  return {
    schema: schemaOf(row),
    make(resource, context) {
      const path = row.template ?? row.placement;
      if (path && valueAt(resource, pathOf(path)) === undefined)
        context.notModelled(
          `${resource.metadata.name} has no ${path}, so its pods are placed as if they had no rules.`,
          "kind",
        );
      return [workloadOf(resource, row, labelsFor(resource))];
    },
  };
}
