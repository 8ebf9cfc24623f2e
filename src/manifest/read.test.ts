import { describe, expect, it } from "vitest";
import { idOf } from "../model/field.ts";
import { LIMITS } from "../model/limits.ts";
import { PREFERRED, REQUIRED } from "../model/well-known.ts";
import { readManifest } from "./read.ts";
import { valueAt } from "./text/value.ts";

const node = (name: string): object => ({ apiVersion: "v1", kind: "Node", metadata: { name } });
const yamlNode = (name: string): string => `apiVersion: v1\nkind: Node\nmetadata:\n  name: ${name}\n`;
const [A, B] = [JSON.stringify(node("a"), null, 2), JSON.stringify(node("b"))];
const codesOf = (text: string): string[] => readManifest(text).diagnostics.map(({ code }) => code);
const POD_SPEC = ["spec", "template", "spec"];

describe("forms of a text", () => {
  it.each([
    ["YAML documents", `---\n${yamlNode("a")}--- # next\n${yamlNode("b")}...\n---\n`],
    ["a BOM and CRLF", `\uFEFF${yamlNode("a")}---\n\uFEFF${yamlNode("b")}`.replaceAll("\n", "\r\n")],
    ["lone CRs", `${yamlNode("a")}---\n${yamlNode("b")}`.replaceAll("\n", "\r")],
    ["JSON documents", `${A}\n${B}`],
    ["JSON joined to YAML", `${A}\n${yamlNode("b")}`],
    ["JSON after a comment and a separator", `# nodes\n${A}\n---\n${B}`],
    ["a JSON array", `[${A}, ${B}]`],
    ["a List", `{"kind": "List", "items": [${A}, {"kind": "List", "items": [${B}]}]}`],
    ["a NodeList", "apiVersion: v1\nkind: NodeList\nitems:\n- metadata: {name: a}\n- metadata: {name: b}"],
    ["KYAML", `---\n{\n  apiVersion: "v1",\n  kind: "Node",\n  metadata: {\n    name: "a",\n  },\n}\n---\n${B}`],
    ["Markdown", `My nodes: see below\n\`\`\`yaml\n${yamlNode("a")}\`\`\`\nand\n\`\`\`json\n${B}\n\`\`\`\nThanks!`],
    ["null fields", `${yamlNode("a")}  creationTimestamp: null\nspec:\n---\n${B}`],
  ])("reads %s", (_, text) => {
    const { objects, diagnostics } = readManifest(text);
    expect(diagnostics).toEqual([]);
    expect(objects).toEqual([node("a"), node("b")]);
  });

  it("reads scalars and merges as kubectl does", () => {
    const text = `${yamlNode("a")}  labels: &ours { day: 2025-01-31, empty: }
spec: { unschedulable: yes }
status: { allocatable: { pods: 0110, cpu: 1_000 } }
---
${yamlNode("b")}  annotations: &ours { x: a, time: 1:30 }
  labels: { <<: *ours, time: b }`;
    expect(readManifest(text).objects).toMatchObject([
      {
        metadata: { labels: { day: "2025-01-31", empty: "" } },
        spec: { unschedulable: true },
        status: { allocatable: { pods: 72, cpu: 1000 } },
      },
      { metadata: { annotations: { time: "1:30" }, labels: { x: "a", time: "b" } } },
    ]);
  });

  it.each([`${yamlNode("a")}  name: b`, B.replace('"name"', '"name":"a","name"')])(
    "keeps the last of two keys, and warns",
    (text) => {
      expect(readManifest(text)).toMatchObject({
        objects: [node("b")],
        diagnostics: [{ severity: "warning", code: "duplicate-key" }],
      });
    },
  );

  it("lets a merge override the keys above it, as kubectl does, and warns", () => {
    const text = `${yamlNode("a")}  annotations: &ours { k: merged }\n  labels:\n    k: own\n    <<: *ours`;
    expect(readManifest(text)).toMatchObject({
      objects: [{ metadata: { labels: { k: "merged" } } }],
      diagnostics: [{ line: 7 }],
    });
  });

  it("keeps the later of two objects, and warns unless the earlier came from a cluster", () => {
    const later = `---\n${yamlNode("a")}spec: { unschedulable: true }`;
    expect(readManifest(yamlNode("a") + later)).toMatchObject({
      objects: [{ spec: { unschedulable: true } }],
      diagnostics: [{ severity: "warning", line: 9 }],
    });
    expect(readManifest(`${yamlNode("a")}  resourceVersion: "7"\n${later}`).diagnostics).toMatchObject([
      { severity: "info" },
    ]);
  });

  it("passes over other kinds in one note, and names those with pods", () => {
    const text = `${yamlNode("a")}---
{ apiVersion: v1, kind: ConfigMap, data: 7 }
---
{ apiVersion: karpenter.sh/v1beta1, kind: NodePool, metadata: { name: spot } }
---
{ apiVersion: serving.knative.dev/v1, kind: Service, metadata: { name: hello }, spec: { template: { spec: { containers: [] } } } }`;
    expect(readManifest(text)).toMatchObject({
      objects: [node("a")],
      diagnostics: [
        { severity: "info", message: expect.stringContaining("ConfigMap and NodePool.karpenter.sh") },
        { severity: "warning", message: expect.stringMatching(/Service.serving.knative.dev.*hello/) },
      ],
    });
  });
});

describe("fragments", () => {
  const term = "{ labelSelector: { matchLabels: { app: shop } }, topologyKey: zone, namespaces: [store] }";
  const anti = `podAntiAffinity: { ${REQUIRED}: [${term}] }`;
  it.each([
    term,
    `- ${term}`,
    `${REQUIRED}: [${term}]`,
    anti,
    `affinity: { ${anti} }`,
    `spec: { affinity: { ${anti} } }`,
    `template: { spec: { affinity: { ${anti} } } }`,
    `spec: { template: { spec: { affinity: { ${anti} } } } }`,
  ])("assumes a Deployment around %s", (text) => {
    const { objects, locate, isWritten } = readManifest(text);
    expect(objects.map(idOf)).toEqual(["NodePool/node", "Deployment/store/shop"]);
    expect(objects[1]).toMatchObject({ spec: { replicas: 3, template: { metadata: { labels: { app: "shop" } } } } });
    const field = {
      object: "Deployment/store/shop",
      path: [...POD_SPEC, "affinity", "podAntiAffinity", REQUIRED, 0, "topologyKey"],
    };
    expect(text.slice(locate(field)?.start, locate(field)?.end)).toBe("topologyKey: zone");
    expect([isWritten(field), isWritten({ ...field, path: ["spec", "replicas"] })]).toEqual([true, false]);
  });

  it("warns when it has to choose between affinity and anti-affinity", () => {
    expect(codesOf(term)).toContain("assumed-anti-affinity");
    expect(codesOf(anti)).not.toContain("assumed-anti-affinity");
  });
});

describe("old manifests", () => {
  const deployment = (apiVersion: string, selector = ""): string => `apiVersion: ${apiVersion}
kind: Deployment
metadata: { name: web }
spec:
  ${selector}
  template:
    metadata:
      labels: { app: web }
      annotations:
        scheduler.alpha.kubernetes.io/affinity: >
          {"podAntiAffinity": {"${PREFERRED}": [
            {"weight": 7, "podAffinityTerm": {"namespaces": []}}]}}
    spec: { containers: [{ name: app }] }
`;
  const today = deployment("apps/v1", "selector: { matchLabels: { app: web } }");
  const path = [...POD_SPEC, "affinity", "podAntiAffinity", PREFERRED, 0];

  it("gives a removed version the defaults and the annotation that it had", () => {
    const { objects, locate } = readManifest(deployment("extensions/v1beta1"));
    expect(objects[1]).toMatchObject({
      spec: {
        selector: { matchLabels: { app: "web" } },
        strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 1 } },
      },
    });
    expect(valueAt(objects[1], path)).toMatchObject({
      weight: 7,
      podAffinityTerm: { namespaceSelector: {}, topologyKey: "" },
    });
    expect(locate({ object: "Deployment/default/web", path: [...path, "weight"] })).toMatchObject({
      line: 12,
      column: 14,
    });
  });

  it("ignores the annotation today, unless the scheduler is of its time", () => {
    expect(valueAt(readManifest(today).objects[1], path)).toBeUndefined();
    expect(codesOf(today)).toContain("annotation-ignored");
    const historic = `${today}---\n{ apiVersion: affinity-playground/v1, kind: Scenario, spec: { scheduler: 1.4 } }`;
    expect(valueAt(readManifest(historic).objects[1], [...path, "weight"])).toBe(7);
  });
});

describe("locate", () => {
  const names = Array.from({ length: 600 }, (_, index) => `node-${index}`);
  it.each([
    ["JSON", JSON.stringify({ note: 'a "[quoted]" \\', kind: "List", items: names.map(node) }, null, 4)],
    [
      "YAML",
      `kind: List\nitems:\n${names.map((name) => `- ${yamlNode(name).trim().replaceAll("\n", "\n  ")}\n`).join("")}metadata: {}`,
    ],
  ])("finds an item of a long %s List", (_, text) => {
    const { locate } = readManifest(text);
    for (const name of ["node-599", "node-0", "node-300"]) {
      const { start, end, line } = locate({ object: `Node/${name}`, path: ["metadata", "name"] })!;
      expect(text.slice(start, end).replaceAll('"', "")).toBe(`name: ${name}`);
      expect(text.split("\n")[line - 1]).toContain(name);
    }
  });
});

describe("limits", () => {
  const bomb = Array.from({ length: 9 }, (_, at) => `a${at + 1}: &a${at + 1} [${`*a${at}, `.repeat(10)}]`).join("\n");
  const scenario = (spec: object): string =>
    JSON.stringify({ apiVersion: "affinity-playground/v1", kind: "Scenario", spec });
  it.each([
    ["aliases", `a0: &a0 x\n${bomb}`, /Aliases would add/],
    ["a circular alias", "a: &a [*a]", /inside the value/],
    ["YAML nesting", "a: ".concat("[".repeat(5000)), /nested more than 100/],
    ["JSON nesting", "[".repeat(50_000) + "]".repeat(50_000), /nested more than 100/],
    ["replicas", `replicas: ${LIMITS.replicas + 1}`, /at most 200,000/],
    [
      "nodes",
      "{ apiVersion: affinity-playground/v1, kind: NodePool, metadata: { name: a }, spec: { count: 1e9 } }",
      /at most 10,000/,
    ],
    ["steps", scenario({ steps: Array(LIMITS.steps + 1).fill({ wait: "1s" }) }), /limit is 1000/],
    ["a wait", scenario({ steps: [{ wait: "99999h" }] }), /at most 8784h/],
  ])("refuses too much of %s", (_, text, message) => {
    expect(readManifest(text).diagnostics).toContainEqual(
      expect.objectContaining({ severity: "error", message: expect.stringMatching(message) }),
    );
  });

  it("refuses a damaged dump", () => {
    expect(
      readManifest("", { dump: '{"kind":"List","items":[{"apiVersion":"v1","kind":"Pod"}]}' }).diagnostics,
    ).toMatchObject([{ severity: "error", code: "dump" }]);
  });
});

it("names a saved playground that is given as a text", () => {
  const { diagnostics } = readManifest('{ "affinityPlayground": 1, "text": "", "dump": "{}" }');
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ severity: "error", message: expect.stringContaining("saved playground") }),
  );
});
