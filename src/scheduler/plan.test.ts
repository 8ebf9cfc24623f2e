// A run asks one node for all its peers; an explanation asks every node. They must agree on who is tied.
import { expect, it } from "vitest";
import { simulate } from "../api/index.ts";
import { apartFrom, podSpec, pool, textOf, workload } from "../cluster/objects.fixture.ts";
import { HOSTNAME, PREFERRED, ZONE } from "../model/well-known.ts";

const term = (app, topologyKey) => ({ labelSelector: { matchLabels: { app } }, topologyKey });
const prefers = (kind, app, key) => ({
  affinity: { [kind]: { [PREFERRED]: [{ weight: 50, podAffinityTerm: term(app, key) }] } },
});
const spreads = (key, whenUnsatisfiable) => ({
  topologySpreadConstraints: [{ ...term("web", key), maxSkew: 2, whenUnsatisfiable }],
});
const nodes = pool(9, {
  zones: ["a", "b"],
  overrides: {
    "n-1": { labels: { rack: "1", slot: "1" } },
    "n-2": { labels: { rack: "1", slot: "2" } },
    "n-3": { labels: { rack: "2", slot: "3" } },
    "n-4": { taints: [{ key: "old", effect: "PreferNoSchedule" }] },
    "n-5": { labels: { [HOSTNAME]: null } },
  },
});

it.each([
  ["no rule", {}],
  ["required anti-affinity", apartFrom("cache")],
  ...[HOSTNAME, ZONE, "rack", "slot"].flatMap((key) => [
    [`affinity by ${key}`, prefers("podAffinity", "cache", key)],
    [`anti-affinity by ${key}`, prefers("podAntiAffinity", "web", key)],
    [`a soft spread by ${key}`, spreads(key, "ScheduleAnyway")],
    [`a hard spread by ${key}`, spreads(key, "DoNotSchedule")],
  ]),
])("with %s, a pinned node wins if and only if it is explained as tied", (_, rules) => {
  const text = textOf(nodes, workload("Deployment", "cache", 4), workload("Deployment", "web", 7, podSpec(rules)));
  const run = simulate(text);
  expect(run.decisions).toHaveLength(11);
  for (const index of [4, 6, 10]) {
    const { node, nodes, tiedWith } = run.explain(index);
    const winners = nodes.map(({ name }) => {
      const ties = run.decisions.map((_, at) => (at === index ? name : null));
      return simulate(text, { ties }).decisions[index].node;
    });
    expect(winners).toEqual(nodes.map(({ name }) => (tiedWith.includes(name) ? name : node)));
  }
});
