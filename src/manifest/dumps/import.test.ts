import { dump as toYaml } from "js-yaml";
import { describe, expect, it } from "vitest";
import { idOf } from "../../model/field.ts";
import { readManifest } from "../read.ts";
import { importDump } from "./import.ts";
import { holdsSecret, isDump } from "./sniff.ts";

const PASSWORD = "made-up-password";
const meta = (name: string): object => ({
  name,
  resourceVersion: "7",
  labels: { "eks.amazonaws.com/nodegroup": "spot" },
  annotations: {
    "kubectl.kubernetes.io/last-applied-configuration": PASSWORD,
    "cluster-autoscaler.kubernetes.io/safe-to-evict": "false",
  },
});
const node = (name: string): object => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: meta(name),
  spec: { providerID: PASSWORD },
});
const UNSCHEDULABLE = { type: "PodScheduled", status: "False", message: "0/1 nodes are available" };
const POD = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: meta("db"),
  spec: {
    containers: [
      { name: "db", image: "db:1", args: [PASSWORD], env: [{ name: "P", value: PASSWORD }], novelty: PASSWORD },
    ],
    volumes: [
      { name: "logs", hostPath: { path: PASSWORD } },
      { name: "keys", secret: { secretName: PASSWORD } },
    ],
  },
  status: { message: PASSWORD, conditions: [UNSCHEDULABLE, { type: "Ready", status: "False", message: PASSWORD }] },
};
const SECRET = { apiVersion: "v1", kind: "Secret", metadata: meta("db"), data: { password: PASSWORD } };
const list = (...items: object[]): { name: string; text: string } => ({
  name: "cluster.yaml",
  text: toYaml({ apiVersion: "v1", kind: "List", items }, { noRefs: true }),
});
const idsIn = (dump: string | undefined): string[] => readManifest("", { dump }).objects.map(idOf);

describe("importDump", () => {
  it("keeps only what scheduling reads, in a form that must stay readable", () => {
    const imported = importDump([list(node("a"), POD, SECRET)]);
    expect(JSON.stringify(imported)).not.toContain(PASSWORD);
    const kept = `"labels":{"eks.amazonaws.com/nodegroup":"spot"},"annotations":{"cluster-autoscaler.kubernetes.io/safe-to-evict":"false"}`;
    expect(imported.dump).toBe(
      `{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"v1","kind":"Node","metadata":{"name":"a",${kept}},"spec":{}},` +
        `{"apiVersion":"v1","kind":"Pod","metadata":{"name":"db",${kept}},"spec":{"containers":[{"name":"db","image":"db:1"}],` +
        `"volumes":[{"name":"logs","hostPath":{}}]},"status":{"conditions":[${JSON.stringify(UNSCHEDULABLE)},{"type":"Ready","status":"False"}]}}]}`,
    );
    expect(idsIn(imported.dump)).toEqual(["Node/a", "Pod/default/db"]);
  });

  const pod = (name: string, namespace = "default"): object => ({ ...POD, metadata: { ...meta(name), namespace } });
  const CLUSTER = importDump([list(node("a"), node("b"), pod("old"), pod("old", "shop"))]).dump;
  it.each([
    ["one Node joins", { name: "c.json", text: JSON.stringify(node("c")) }, "a b default/old shop/old c"],
    ["so does a List of one", list(node("c")), "a b default/old shop/old c"],
    ["newer nodes replace the nodes", list(node("a"), node("c")), "default/old shop/old a c"],
    ["one namespace's pods replace its own", list(pod("new")), "a b shop/old default/new"],
    ["several namespaces' pods replace all", list(pod("new"), pod("new", "web")), "a b default/new web/new"],
    ["another cluster's nodes start afresh", list(node("c"), node("d")), "c d"],
    ["so does a whole dump", list(node("a"), pod("new")), "a default/new"],
  ])("over an earlier dump, %s", (_, file, expected) => {
    const ids = idsIn(importDump([file], CLUSTER).dump);
    expect(ids.map((id) => id.replace(/^\w+\//, "")).join(" ")).toBe(expected);
  });

  it.each(["replicsa: 2", "replicas:2\n  paused: true"])("keeps a manifest with %j, less its Secret", (typo) => {
    const mine = `apiVersion: apps/v1\nkind: Deployment\nmetadata: { name: web }\nspec:\n  ${typo}\n`;
    expect(importDump([{ name: "app.yaml", text: `${toYaml(SECRET)}---\n${mine}` }]).text).toBe(mine);
  });

  it("refuses a file that is not text", () => {
    const { text, notes } = importDump([{ name: "grid.png", text: "\uFFFDPNG\r\n\x1a\n\0\0\0\rIHDR" }]);
    expect([text, notes[0]?.message]).toEqual(["", expect.stringContaining("grid.png is not text")]);
  });

  it("opens a short manifest as it is written", () => {
    const text = "# mine\nnodeSelector: { pool: a }\n";
    expect(importDump([{ name: "mine.yaml", text }])).toEqual({ text, notes: [] });
  });

  it("leaves the Secret out of a short manifest, but not out of a scenario", () => {
    const text = `nodeSelector: { pool: a }\n---\n{ apiVersion: v1, kind: Secret, stringData: { p: ${PASSWORD} } }\n`;
    const imported = importDump([{ name: "app.yaml", text }]);
    expect(imported.text).toContain("pool: a");
    expect(JSON.stringify(imported)).not.toContain(PASSWORD);
    const scenario = `${text}---\n{ apiVersion: affinity-playground/v1, kind: Scenario }`;
    expect(importDump([{ name: "mine.yaml", text: scenario }]).text).toBe(scenario);
  });

  it("puts a workload that was joined to a dump, or taken from a cluster by itself, in the text", () => {
    const joined = importDump([{ name: "all.yaml", text: `${list(node("a")).text}---\nnodeSelector: { pool: a }` }]);
    expect([idsIn(joined.dump), joined.text]).toEqual([["Node/a"], expect.stringContaining("kind: Deployment")]);
    const alone = importDump([{ name: "db.json", text: JSON.stringify(POD) }]);
    expect([alone.dump, alone.text]).toEqual([undefined, expect.stringContaining("image: db:1")]);
    expect(alone.text).not.toContain(PASSWORD);
  });

  it("names an object that it leaves out, and takes nothing if a file is broken", () => {
    const { dump, notes } = importDump([list(node("a"), { ...POD, spec: {} })]);
    expect([idsIn(dump), notes[0]?.message]).toEqual([
      ["Node/a"],
      expect.stringMatching(/line \d+: Pod\/default\/db is left out/),
    ]);
    const cut = { name: "cut.json", text: JSON.stringify({ kind: "List", items: [node("a"), POD] }).slice(0, -40) };
    expect(importDump([list(node("a")), cut])).toEqual({
      text: "",
      notes: [{ severity: "error", message: expect.stringContaining("cut.json") }],
    });
  });
});

it("tells a dump from a manifest", () => {
  expect(
    [list(POD).text, JSON.stringify(node("a")), toYaml(POD), "kind: Node\nmetadata: {name: a}"].map(isDump),
  ).toEqual([true, true, false, false]);
});

it("finds a Secret even in broken text, but not a reference to one", () => {
  const texts = [
    `${toYaml(SECRET)}\n\t[`,
    JSON.stringify(SECRET),
    "stringData:\n  a: b",
    "certificateRefs:\n- kind: Secret\n  name: tls",
  ];
  expect(texts.map(holdsSecret)).toEqual([true, true, true, false]);
});
