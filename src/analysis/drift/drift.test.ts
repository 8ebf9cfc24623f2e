import { expect, test } from "vitest";
import { drift, fix } from "../../api/index.ts";
import { HOSTNAME, REQUIRED, ZONE } from "../../model/well-known.ts";
import { apartFrom, deployment, pool, scenario, textOf } from "../fixture.ts";

const nodes = pool({ count: 3, zones: ["a", "b", "c"], node: { labels: { disk: "ssd" } } });
const spread = (whenUnsatisfiable: string) => ({
  topologySpreadConstraints: [
    { maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable, labelSelector: { matchLabels: { app: "web" } } },
  ],
});
const outage = scenario({ steps: [{ fail: { zone: "a" } }, { recover: { zone: "a" } }] });

test("a first placement keeps its rules", () => {
  expect(
    drift(textOf(nodes, deployment("web", 7, spread("DoNotSchedule")), deployment("db", 3, apartFrom("db")))),
  ).toMatchObject({ passed: true, drift: [] });
});

test("a node that loses its label keeps its pod", () => {
  const text = textOf(
    nodes,
    deployment("web", 3, { nodeSelector: { disk: "ssd" } }),
    scenario({ steps: [{ label: { node: "node-1", labels: { disk: null } } }] }),
  );
  expect(drift(text)).toMatchObject({
    passed: false,
    drift: [{ rule: "node", subject: "default/web", pods: [expect.any(String)] }],
  });
});

test("of listed pods that clash, all but one must move", () => {
  const listed = (name: string, spec: object) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name, labels: { app: "db" } },
    spec: { nodeName: "node-1", containers: [{ name: "db", image: "db" }], ...spec },
  });
  const near = {
    affinity: {
      podAffinity: { [REQUIRED]: [{ labelSelector: { matchLabels: { app: "cache" } }, topologyKey: HOSTNAME }] },
    },
  };
  const found = drift(textOf(nodes, ...["a", "b", "c"].map((name) => listed(name, apartFrom("db"))))).drift;
  expect(found.map(({ rule }) => rule)).toEqual(["anti-affinity", "anti-affinity"]);
  expect(drift(textOf(nodes, listed("a", near))).drift).toMatchObject([{ rule: "affinity" }]);
});

test("an outage leaves a soft spread uneven, and each way back is tested", () => {
  const answer = drift(textOf(nodes, deployment("web", 6, spread("ScheduleAnyway")), outage));
  expect(answer).toMatchObject({
    passed: true,
    drift: [{ required: false, message: expect.stringContaining("3 + 3 + 0 by zone") }],
  });
  expect(answer.drift[0].pods).toHaveLength(2);
  expect(answer.fixes.map(({ title }) => title.split(" ")[0]).sort()).toEqual([
    "Delete",
    expect.stringMatching(/Restart|Run/),
    expect.stringMatching(/Run|Spread/),
  ]);
  for (const { text } of answer.fixes) expect(drift(text).drift).toEqual([]);
});

test("fix offers the ways back when an expectation fails for drift", () => {
  const expecting = scenario({ ...outage.spec, expect: [{ workload: "web", maxPerDomain: 2, topologyKey: ZONE }] });
  const titles = fix(textOf(nodes, deployment("web", 6, spread("ScheduleAnyway")), expecting)).fixes.map(
    ({ title }) => title,
  );
  expect(titles).toContainEqual(expect.stringContaining("descheduler"));
});
