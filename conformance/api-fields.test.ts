// Holds the schema against the field names of a real API server. `record-fields` writes api-fields.json.
import { expect, test } from "vitest";
import { SCHEMAS } from "../src/manifest/schema/kinds.ts";
import { KINDS, nameOfKind } from "../src/model/kinds.ts";
import recorded from "./api-fields.json" with { type: "json" };

/** Fields that the recorded API lacks, and the schema must know all the same. */
const OTHER_RELEASES = {
  // Added by 1.35 to 1.37.
  CSIDriverSpec: "preventPodSchedulingIfMissing",
  EmptyDirVolumeSource: "mode",
  JobSpec: "scheduling",
  NodeSpec: "podPreemptionPolicy",
  NodeStatus: "declaredFeatures",
  PodSpec: "evictionResponders schedulingGroup workloadRef",
  PodStatus: "allocatedResources resources",
  // Of older releases, or another version of the kind.
  DaemonSetSpec: "templateGeneration",
  DeploymentSpec: "rollbackTo",
  HorizontalPodAutoscalerSpec: "targetCPUUtilizationPercentage",
  ObjectMeta: "clusterName",
  VolumeResourceRequirements: "claims",
  // Passed over like the status of any other kind.
  CSINode: "status",
  // KEDA's reference to its target shares the schema.
  CrossVersionObjectReference: "envSourceContainerName",
};

function fieldsOf(type) {
  return new Map(recorded.types[type].split(" ").map((field) => field.split(":")));
}

/** Each field that only one side has, as `Type.field`. */
function differences(schema, type, found = { invented: new Set(), unknown: new Set() }) {
  if (schema.type === "list") return differences(schema.items, type, found);
  if (schema.type !== "struct") return found;
  const real = fieldsOf(type);
  const name = type.split(".").at(-1);
  const ours = [...schema.fields.keys(), ...(schema.unread === "any" ? [] : schema.unread)];
  const others = OTHER_RELEASES[name]?.split(" ") ?? [];
  for (const field of ours) if (!real.has(field) && !others.includes(field)) found.invented.add(`${name}.${field}`);
  if (schema.unread !== "any")
    for (const field of [...real.keys(), ...others]) if (!ours.includes(field)) found.unknown.add(`${name}.${field}`);
  for (const [field, part] of schema.fields) if (real.get(field)) differences(part, real.get(field), found);
  return found;
}

const isBuiltIn = ({ apiVersion, plural }) => plural && /^([a-z]+\/|[a-z]+\.k8s\.io\/)?v\d/.test(apiVersion);

test.each(Object.entries(KINDS).filter(([, row]) => isBuiltIn(row)))("%s has Kubernetes' fields", (kind, row) => {
  const type = recorded.kinds[`${row.apiVersion} ${nameOfKind(kind)}`];
  expect(type, "npm run -s conformance -- record-fields > conformance/api-fields.json").toBeDefined();
  expect(differences(SCHEMAS[kind], type)).toEqual({ invented: new Set(), unknown: new Set() });
});
