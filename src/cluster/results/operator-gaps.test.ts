import { expect, it } from "vitest";
import { custom } from "../../analysis/ending.fixture.ts";
import { simulate } from "../../api/index.ts";
import { PREFERRED, ZONE } from "../../model/well-known.ts";
import { apartFrom, podSpec, pool, textOf, workload } from "../objects.fixture.ts";

const rack = { topologyKey: ZONE };
const kafka = (version, spec) =>
  custom(`kafka.strimzi.io/${version}`, "Kafka", "bus", { kafka: { replicas: 3, ...spec } });
const podAffinityTerm = { ...rack, labelSelector: { matchLabels: { "strimzi.io/name": "bus-kafka" } } };
const template = { pod: { affinity: { podAntiAffinity: { [PREFERRED]: [{ weight: 100, podAffinityTerm }] } } } };
const search = (roles, rest = {}) =>
  custom("elasticsearch.k8s.elastic.co/v1", "Elasticsearch", "logs", {
    nodeSets: roles.map((role, i) => ({ name: `set${i}`, count: 2, config: { "node.roles": [role] } })),
    ...rest,
  });
const offPrimary = apartFrom("", { labelSelector: { matchLabels: { "cnpg.io/instanceRole": "primary" } } });

it.each([
  ["racks under the older API", kafka("v1beta2", { rack }), "Before 0.49"],
  ["racks under the v1 API", kafka("v1", { rack })],
  ["racks with the term written", kafka("v1beta2", { rack, template })],
  ["no racks", kafka("v1beta2", {})],
  ["nodes of different roles", search(["master", "data"]), "enterprise licence"],
  ["nodes of one role", search(["master", "master"])],
  ["no budget", search(["master", "data"], { podDisruptionBudget: {} })],
  ["a rule on the primary", workload("Deployment", "web", 1, podSpec(offPrimary)), "cnpg.io/instanceRole"],
])("says what an operator may do otherwise, given %s", (_, object, words = undefined) => {
  const { diagnostics } = simulate(textOf(pool(3, { zones: ["a", "b", "c"] }), object));
  expect(diagnostics.filter(({ severity, code }) => severity === "error" || code === "operator-may-differ")).toEqual(
    words ? [expect.objectContaining({ severity: "warning", message: expect.stringContaining(words) })] : [],
  );
});
