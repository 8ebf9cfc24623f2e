import { load } from "js-yaml";
import { describe, expect, it } from "vitest";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import { applyEdits } from "../patch.ts";
import { readManifest } from "../read.ts";

const GOOD = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: 3
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
        version: "1.0"
    spec:
      containers:
      - name: shop
        resources:
          requests:
            memory: 512Mi
      affinity:
        podAntiAffinity:
          ${REQUIRED}:
          - labelSelector:
              matchExpressions:
              - { key: app, operator: In, values: ["no"] }
            topologyKey: kubernetes.io/hostname
          ${PREFERRED}:
          - weight: 100
            podAffinityTerm: { topologyKey: zone }
`;

function complaintsOf(text: string): Diagnostic[] {
  return readManifest(text).diagnostics.filter(({ severity }) => severity !== "info");
}

const swap = (from: string | RegExp, to: string): string => GOOD.replace(from, to);
const AFFINITY = GOOD.slice(GOOD.indexOf("      affinity:"));
const ANNOTATION = JSON.stringify({
  podAntiAffinity: {
    [REQUIRED]: [
      {
        labelSelector: { matchExpressions: [{ key: "app", operator: "In", values: ["no"] }] },
        topologyKey: "kubernetes.io/hostname",
      },
    ],
    [PREFERRED]: [{ weight: 100, podAffinityTerm: { topologyKey: "zone" } }],
  },
});

describe("a mistake whose intent is clear is marked once, and its fix gives what was meant", () => {
  it.each([
    ["tabs for eight spaces", swap(/^ {8}/gm, "\t"), 13, /tab/],
    ["tabs for two spaces", GOOD.replace(/^(?: {2})+/gm, (indent) => "\t".repeat(indent.length / 2)), 4, /tab/],
    ["non-breaking spaces", swap("  replicas: 3", "\u00a0\u00a0replicas:\u00a03"), 6, /non-breaking/],
    ["a lost indent", swap(/\n(?=.)/g, "\n    "), 1, /indentation/],
    ["a shell prompt", `$ kubectl get deploy shop -o yaml\n${GOOD}`, 1, /command/],
    ["a comment in JSON", JSON.stringify(load(GOOD), null, 2).replace("\n", "\n  // ours\n"), 2, /no comments/],
    ["a comment after a value", JSON.stringify(load(GOOD), null, 2).replace(",\n", ",//ours\n"), 2, /no comments/],
    ["a block comment", JSON.stringify(load(GOOD), null, 2).replace(",\n", ", /* a: b */\n"), 2, /no comments/],
    ["no space after a colon", swap("replicas: 3", "replicas:3"), 6, /space after its colon/],
    ["no space in the first line", swap("apiVersion: ", "apiVersion:"), 1, /space after its colon/],
    ["no colon before a value", swap("replicas: 3", "replicas 3"), 6, /needs a colon/],
    ["no colon before a block", swap("  template:", "  template"), 10, /needs a colon/],
    ["= for a colon", swap("replicas: 3", "replicas=3"), 6, /needs a colon/],
    ["an unclosed quote", swap("name: shop", 'name: "shop'), 4, /quote is opened/],
    ["an unclosed quote in brackets", swap('"no"', '"no'), 26, /quote is opened/],
    ["an unclosed bracket", swap('"no"] }', '"no"]'), 26, /bracket is opened/],
    ["a key a space too far in", swap("  selector:", "   selector:"), 7, /line up/],
    ["a topologyKey too far in", swap("  topologyKey: kub", "    topologyKey: kub"), 27, /topologyKey does not belong/],
    ["a topologyKey too far out", swap("  topologyKey: kub", "topologyKey: kub"), 27, /topologyKey does not belong/],
    ["an amount directly in resources", swap("          requests:\n", ""), 19, /under requests/],
    ["curly quotes", swap('"1.0"', "“1.0”"), 14, /curly quotes/],
    ["a quoted number", swap("weight: 100", 'weight: "100"'), 29, /weight must be a whole number/],
    ["an unquoted number", swap('"1.0"', "1.0"), 14, /without quotes/],
    ["an unquoted boolean", swap('"no"', "no"), 26, /read as false/],
    ["a misspelt field", swap("IgnoredDuring", "IgnoreDuring"), 23, /Did you mean required/],
    ["a misspelt required field", swap("topologyKey: zone", "topologykey: zone"), 30, /Did you mean topologyKey/],
    ["a misspelt operator", swap("operator: In", "operator: equals"), 26, /must be In, NotIn/],
    ["a misspelt kind", swap("Deployment", "deployment"), 2, /Did you mean Deployment/],
    ["a wrong apiVersion", swap("apps/v1", "v1"), 1, /is apps\/v1/],
    ["a wrong unit", swap("512Mi", "512m"), 20, /0.512 bytes/],
    ["a unit that does not exist", swap("512Mi", "512 MiB"), 20, /quantity/],
    ["a weight out of range", swap("weight: 100", "weight: 500"), 29, /at most 100/],
    ["affinity on the workload", swap(AFFINITY, AFFINITY.replace(/^ {4}/gm, "")), 21, /under spec.template.spec/],
    [
      "requests on the container",
      swap("resources:\n          requests:", "requests:"),
      18,
      /containers\[0\].resources/,
    ],
    [
      "a preferred term with no wrapper",
      swap("podAffinityTerm: { topologyKey: zone }", "topologyKey: zone"),
      29,
      /podAffinityTerm/,
    ],
    [
      "a required term with a wrapper",
      swap(
        /- labelSelector:.*hostname/s,
        `- podAffinityTerm: ${ANNOTATION.match(/\{"labelSelector.*?hostname"\}/)?.[0]}`,
      ),
      24,
      /no weight/,
    ],
    ["a selector with no matchLabels", swap("    matchLabels:\n", ""), 7, /under matchLabels/],
    ["a missing dash", swap("- weight", "  weight"), 28, /must be a list/],
    [
      "the old annotation",
      swap(AFFINITY, "").replace(
        "      labels:",
        `      annotations:\n        scheduler.alpha.kubernetes.io/affinity: '${ANNOTATION}'\n$&`,
      ),
      13,
      /annotation is ignored/,
    ],
  ])("%s", (_, text, line, message) => {
    const complaints = complaintsOf(text);
    expect(complaints).toMatchObject([{ line, message: expect.stringMatching(message) }]);
    const mended = applyEdits(text, complaints[0]?.fix?.edits ?? []);
    expect(complaintsOf(mended)).toEqual([]);
    expect(readManifest(mended).objects).toEqual(readManifest(GOOD).objects);
  });
});

describe("what the API server refuses", () => {
  const withSpec = (field: string): string => `${GOOD}      ${field}\n`;
  const spread = "{ maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway";
  it.each([
    [swap("apps/v1\nkind: Deployment", "APPS/V1\nkind: DEPLOYMENT"), /Did you mean Deployment/],
    ["kind: list\nitems: []", /Did you mean List/],
    [swap("name: shop", "name: Shop"), /lower-case/],
    [swap("      app: shop", "      app: other"), /selector does not match/],
    [swap('values: ["no"]', "values: []"), /at least one/],
    [swap("operator: In", "operator: Exists"), /takes no values/],
    [swap("{ topologyKey: zone }", '{ topologyKey: "" }'), /must name a node label/],
    [swap("{ topologyKey: zone }", "{ topologyKey: zone, matchLabelKeys: [app] }"), /there is none/],
    [swap("memory: 512Mi", "memory: -1"), /negative/],
    [swap("memory: 512Mi", "nvidia.com/gpu: 1"), /needs a limit/],
    [swap("memory: 512Mi", "memory: 2Gi\n          limits: { memory: 1Gi }"), /above its limit/],
    [swap("replicas: 3", "replicas: {{ .Values.replicas }}"), /helm template/],
    [swap("replicas: 3", "strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: 0% } }"), /both be 0/],
    [withSpec("tolerations: [{ value: a }]"), /needs operator: Exists/],
    [withSpec(`topologySpreadConstraints: [${spread}, minDomains: 2 }]`), /only with/],
    [withSpec(`topologySpreadConstraints: [${spread} }, ${spread} }]`), /listed twice/],
    [withSpec("__proto__: { a: 1 }"), /no field __proto__/],
    ["NAME   READY   STATUS\nweb-0  1/1     Running", /-o yaml/],
  ])("case %#", (text, message) => {
    expect(complaintsOf(text)).toMatchObject([{ severity: "error", message: expect.stringMatching(message) }]);
  });

  it.each([
    ["nothing", ""],
    ["two dashes", "--\n"],
    ["an indented separator", "  ---\n"],
  ])("asks for --- where %s stands between two objects", (_, between) => {
    const text = `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\ndata: { a: b }\n${between}${GOOD}`;
    const complaints = complaintsOf(text);
    expect(complaints).toMatchObject([{ line: 5, fix: { title: expect.stringContaining("---") } }]);
    expect(complaintsOf(applyEdits(text, complaints[0]?.fix?.edits ?? []))).toEqual([]);
  });

  it("gives every error at once, in the order of the text", () => {
    const text = swap("replicas: 3", "replicas: many").replace("weight: 100", "weight: 0");
    expect(complaintsOf(`${text}---\na: [`).map(({ line }) => line)).toEqual([6, 29, 32]);
  });

  it("only warns of an unknown field in an object from a cluster", () => {
    const text = withSpec("novelty: true");
    expect(complaintsOf(text)).toMatchObject([{ severity: "error" }]);
    expect(complaintsOf(text.replace("metadata:", 'metadata:\n  resourceVersion: "1"'))).toMatchObject([
      { severity: "warning" },
    ]);
  });
});

it.each([
  ["Pulled: example.com/charts/shop:1.0.0\nDigest: sha256:1\n---\n", "Helm's own report"],
  [stepping("wait: 300"), "wait must be a duration such as 90s"],
  [stepping("drain: node-1"), "such as { node: … }"],
])("says what to write in place of %j", (text, advice) => {
  expect(complaintsOf(text + GOOD)).toMatchObject([{ message: expect.stringContaining(advice) }]);
});

function stepping(step: string): string {
  return `apiVersion: affinity-playground/v1\nkind: Scenario\nspec: { steps: [${step}] }\n---\n`;
}
