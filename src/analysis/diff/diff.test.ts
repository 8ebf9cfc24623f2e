import { expect, test } from "vitest";
import { commentOf, diff } from "../../api/index.ts";
import { ZONE } from "../../model/well-known.ts";
import { apartFrom, budget, deployment, pool, textOf } from "../fixture.ts";

const three = pool({ count: 3, zones: ["a", "b", "c"] });
const withImage = (object, image: string) => {
  const copy = structuredClone(object);
  copy.spec.template.spec.containers[0].image = image;
  return copy;
};
const judged = (before: object[], after: object[], ...cluster: object[]) =>
  diff(textOf(...before), textOf(...after), { cluster: textOf(...(cluster.length > 0 ? cluster : [three])) });
const said = (findings) => findings.map(({ message }) => message);
const web = deployment("web", 3);

test("a new image passes on a cluster that has troubles of its own", () => {
  const result = judged(
    [web],
    [withImage(web, "web:2")],
    three,
    deployment("huge", 1, {}, "64"),
    deployment("db", 1),
    budget("db", { minAvailable: 1 }),
  );
  expect(result).toMatchObject({ passed: true, worse: [], better: [], changes: ["Deployment web"] });
  expect(result.already.map(({ subject }) => subject).sort()).toEqual(["default/db", "default/huge"]);
});

test("a new draw of the ties is not the change's doing", () => {
  for (let replicas = 2; replicas <= 8; replicas += 2) {
    const app = deployment("web", replicas);
    const uneven = pool({ count: 5, zones: ["a", "b", "c"] });
    expect(judged([app], [withImage(app, "web:2")], uneven, deployment("db", 2, {}, "2"))).toMatchObject({
      worse: [],
      better: [],
    });
  }
});

test.each([
  ["Pending pods", [web], [deployment("web", 15, {}, "1")], /Pending|sticks/],
  [
    "its own rollout",
    [deployment("web", 3, apartFrom("web"))],
    [withImage(deployment("web", 3, apartFrom("web")), "web:2")],
    /rollout of web sticks/,
  ],
  [
    "the next rollout",
    [deployment("web", 2, apartFrom("web"))],
    [deployment("web", 3, apartFrom("web"))],
    /rollout of web would stick/,
  ],
  ["a drain", [web], [web, budget("web", { minAvailable: 3 })], /Drain.*the budget web/],
  [
    "a zone's loss",
    [web],
    [deployment("web", 3, { nodeSelector: { [ZONE]: "a" } })],
    /loss of a zone can leave web 0 of 3 replicas/,
  ],
  ["fewer replicas", [web], [deployment("web", 1)], /loss of a node can leave web 0 of 1 replica, where it left 2/],
  ["a new workload", [], [deployment("web", 1, {}, "64")], /Pending/],
  [
    "a Job made anew",
    ...["1", "64"].map((cpu) => [
      {
        apiVersion: "batch/v1",
        kind: "Job",
        metadata: { name: "load" },
        spec: { template: { spec: { ...deployment("x", 1, {}, cpu).spec.template.spec, restartPolicy: "Never" } } },
      },
    ]),
    /Pending/,
  ],
  ["a new selector", [web], [{ ...deployment("other", 3), metadata: web.metadata }], /selector.*cannot be changed/],
])("it fails for %s", (_, before, after, words) => {
  const result = judged(before, after);
  expect(result.passed).toBe(false);
  expect(said(result.worse)).toContainEqual(expect.stringMatching(words));
});

test("another team's pods may be neither preempted nor crowded out", () => {
  const theirs = deployment("team/db", 3, {}, "2");
  theirs.metadata = { name: "db", namespace: "team" };
  theirs.spec.selector = { matchLabels: { app: "db" } };
  theirs.spec.template.metadata = { labels: { app: "db" } };
  const urgent = deployment("web", 1, { priorityClassName: "system-cluster-critical" }, "3");
  expect(said(judged([], [urgent], three, theirs).worse)).toContain("web preempts 1 pod of team/db.");
  expect(judged([], [deployment("web", 3, {}, "1")], three, theirs).worse).toContainEqual(
    expect.objectContaining({ subject: "team/db" }),
  );
});

test("more nodes fail it, and those of a passing surge do not", () => {
  const growing = pool({ count: 3, min: 3, max: 9, zones: ["a", "b", "c"] });
  const big = deployment("web", 3, {}, "3");
  expect(said(judged([big], [deployment("web", 5, {}, "3")], growing).worse)).toEqual([
    "The cluster needs 5 nodes, where it had 3.",
  ]);
  expect(judged([big], [withImage(big, "web:2")], growing).worse).toEqual([]);
});

test("what is mended is better, and a hard spread is only worth knowing of", () => {
  expect(judged([web, budget("web", { minAvailable: 3 })], [web, budget("web", { minAvailable: 2 })])).toMatchObject({
    passed: true,
    better: [{ subject: "default/web" }],
  });
  const topologySpreadConstraints = [
    {
      maxSkew: 1,
      topologyKey: ZONE,
      whenUnsatisfiable: "DoNotSchedule",
      labelSelector: { matchLabels: { app: "web" } },
      matchLabelKeys: ["pod-template-hash"],
    },
  ];
  expect(judged([web], [deployment("web", 3, { topologySpreadConstraints })])).toMatchObject({
    passed: true,
    cautions: [{ subject: "default/web" }],
  });
});

test("a removed workload gives its room back", () => {
  const old = deployment("old", 3, {}, "3");
  expect(judged([old], [deployment("web", 2, {}, "3")])).toMatchObject({
    passed: true,
    changes: ["Deployment web", "Deployment old (removed)"],
  });
});

test("what is not modelled fails it only when the change touches it", () => {
  const service = (scale: number) => ({
    apiVersion: "example.com/v1",
    kind: "Fleet",
    metadata: { name: "f" },
    spec: { replicas: scale, template: web.spec.template },
  });
  expect(judged([web, service(1)], [withImage(web, "web:2"), service(1)])).toMatchObject({
    passed: true,
    unchecked: [{ inChange: false }],
  });
  expect(judged([web, service(1)], [web, service(9)])).toMatchObject({
    passed: false,
    worse: [],
    unchecked: [{ inChange: true }],
  });
  expect(
    judged([web], [web], three, {
      apiVersion: "affinity-playground/v1",
      kind: "IncompleteDump",
      spec: { forbidden: ["nodes"] },
    }).passed,
  ).toBe(false);
});

test("the fix passes the gate itself, and the cause has its line", () => {
  const [before, after, cluster] = [textOf(web), textOf(web, budget("web", { minAvailable: 3 })), textOf(three)];
  const { fix, worse } = diff(before, after, { cluster });
  expect(after.split("\n")[worse[0].line - 1]).toContain("minAvailable");
  expect(diff(before, fix.text, { cluster }).passed).toBe(true);
});

test("an error says which text it is in", () => {
  const sides = (before: string, after: string, cluster: string) =>
    diff(before, after, { cluster })
      .diagnostics.filter(({ severity }) => severity === "error")
      .map(({ side }) => side);
  const [good, bad] = [textOf(web), textOf(deployment("web", -1))];
  expect([sides(bad, good, ""), sides(good, bad, ""), sides(good, good, bad)]).toEqual([
    ["before"],
    ["after"],
    ["cluster"],
  ]);
});

test("the comment has a verdict, a table and a fix, and users' text stays text", () => {
  const result = judged([web], [web, budget("web", { minAvailable: 3 })]);
  const comment = commentOf(result, { placeOf: (line) => `[x](http://example.com) @all|<b>.yaml:${line}` });
  expect(comment).toMatch(
    /^### ❌ This change makes 1 thing worse\.\n\n\| Workload .*\n.*\n\| web \| 3\/3 \| finishes \| \*\*finishes → sticks\*\*/,
  );
  expect(comment).toContain("**Tested fix:**");
  expect(comment.replace(/```diff[^`]*```/, "")).not.toMatch(/(?<!\\)[[<]|@all/);
});

test("no markup, link, mention or escape comes of a title", () => {
  const title = "<img src=x> [a](https://example.com) | @team\n# `b`\u001b[31m";
  expect(commentOf(judged([web], [web]), { title }).split("\n")[2]).toBe(
    "**\\<img src=x\\> \\[a\\](https\\://example.com) \\| @\u2060team \\# \\`b\\` \\[31m**",
  );
});

test("two faults get one fix that mends both", () => {
  const db = deployment("db", 2);
  const { fix } = judged([web, db], [web, db, budget("web", { minAvailable: 3 }), budget("db", { minAvailable: 2 })]);
  expect(fix).toMatchObject({ leaves: [], title: expect.stringMatching(/budget (web.*, and .*db|db.*, and .*web)/) });
});
