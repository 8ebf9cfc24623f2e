// What an operator may do that its resource does not settle. None of it is unchecked: the text cannot rule it out.
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { type FieldRef, fieldOf, idOf, within } from "../../model/field.ts";
import { type KubeObject, ofKind } from "../../model/objects.ts";
import { isMade, provenanceOf } from "../../model/provenance.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import type { StatefulSet } from "../../model/workloads.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";

const ECK_ROLE = "elasticsearch.k8s.elastic.co/node-";
const CNPG_ROLE = "cnpg.io/instanceRole";

function gap(message: string, field: FieldRef): FieldDiagnostic[] {
  return [{ severity: "warning", code: "operator-may-differ", message, field }];
}

function labelsOf({ spec }: StatefulSet): Record<string, string> {
  return spec.template.metadata?.labels ?? {};
}

function keepsApartBy({ spec }: StatefulSet, key: string): boolean {
  const { affinity, topologySpreadConstraints = [] } = spec.template.spec;
  return [
    ...(affinity?.podAntiAffinity?.[REQUIRED] ?? []),
    ...(affinity?.podAntiAffinity?.[PREFERRED] ?? []).map(({ podAffinityTerm }) => podAffinityTerm),
    ...topologySpreadConstraints,
  ].some(({ topologyKey }) => topologyKey === key);
}

/** The v1 API came with 0.49, so only an older one leaves the operator's release open. */
function rackGaps(objects: readonly KubeObject[]): FieldDiagnostic[] {
  return ofKind(objects, "Kafka.kafka.strimzi.io").flatMap((kafka) => {
    const { name, namespace = "default" } = kafka.metadata;
    const key = (kafka as { spec?: { kafka?: { rack?: { topologyKey?: string } } } }).spec?.kafka?.rack?.topologyKey;
    if (!key || kafka.apiVersion?.endsWith("/v1")) return [];
    const isLeftOut = (set: StatefulSet): boolean =>
      isMade(set) &&
      (set.metadata.namespace ?? "default") === namespace &&
      labelsOf(set)["strimzi.io/name"] === `${name}-kafka` &&
      labelsOf(set)["strimzi.io/broker-role"] !== "false" &&
      !keepsApartBy(set, key);
    if (!ofKind(objects, "StatefulSet").some(isLeftOut)) return [];
    const message = `Before 0.49, Strimzi also prefers a different ${key} for each broker of ${name}. The run follows later releases, which do not. Write that term in the pod template to try it.`;
    return gap(message, fieldOf(kafka, "spec", "kafka", "rack"));
  });
}

/** Where all nodes have the same roles, either licence gives one budget. */
function roleBudgetGaps(objects: readonly KubeObject[]): FieldDiagnostic[] {
  return ofKind(objects, "Elasticsearch.elasticsearch.k8s.elastic.co").flatMap((cluster) => {
    const isOwn = (object: KubeObject): boolean => provenanceOf(object).madeBy?.resource === idOf(cluster);
    const written = (cluster as { spec?: { podDisruptionBudget?: { spec?: object } } }).spec?.podDisruptionBudget?.spec;
    if (written || !ofKind(objects, "PodDisruptionBudget").filter(isOwn).some(isMade)) return [];
    const rolesOf = (set: StatefulSet): string =>
      String(
        Object.entries(labelsOf(set))
          .filter(([key]) => key.startsWith(ECK_ROLE))
          .sort(),
      );
    if (new Set(ofKind(objects, "StatefulSet").filter(isOwn).map(rolesOf)).size < 2) return [];
    const message = `Under an enterprise licence, ECK 3.2 and later give ${cluster.metadata.name} a budget for each role, so several pods may go at once. The run has the basic licence's one budget. Import the cluster to use its own.`;
    return gap(message, fieldOf(cluster, "spec", "nodeSets"));
  });
}

function primaryGaps({ queue }: ControlPlane): FieldDiagnostic[] {
  for (const { template, source } of new Map(queue.records.map(({ pod }) => [pod.template, pod])).values())
    for (const { selector, path = [] } of [...template.affinityTerms, ...template.spreadConstraints])
      if (selector?.some(({ key }) => key === CNPG_ROLE)) {
        const message = `CloudNativePG changes ${CNPG_ROLE} when another pod becomes the primary. Here this rule sees the role that each pod started with.`;
        return gap(message, within(source, ...path));
      }
  return [];
}

export function operatorGaps(plane: ControlPlane): FieldDiagnostic[] {
  return [...rackGaps(plane.objects), ...roleBudgetGaps(plane.objects), ...primaryGaps(plane)];
}
