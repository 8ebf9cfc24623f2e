import { load } from "js-yaml";
import { describe, expect, it } from "vitest";
import { EMPTY_VOCABULARY, type Vocabulary } from "../../analysis/rules/vocabulary.ts";
import { type CompletionContext, contextAt } from "./context.ts";
import { namesAt } from "./names.ts";
import { snippetsAt, snippetText } from "./snippets.ts";

const VOCABULARY: Vocabulary = {
  ...EMPTY_VOCABULARY,
  podLabels: new Map([["app", ["web", "cache"]]]),
  nodeLabels: new Map([["disk", ["ssd"]]]),
  taints: ["dedicated"],
  nodes: ["node-1"],
  workloads: ["shop/web"],
};

function atEnd(text: string): CompletionContext {
  const lines = text.split("\n");
  return contextAt(lines.slice(0, -1), lines.at(-1)!);
}

describe("names at the cursor", () => {
  it.each([
    ["a topology key", "- weight: 1\n  podAffinityTerm:\n    topologyKey: d", ["disk"]],
    ["a label key", "labelSelector:\n  matchLabels:\n    ", ["app"]],
    ["a label value", "labelSelector:\n  matchLabels:\n    # ours\n    app: w", ["web", "cache"]],
    ["a label value in braces", "- labelSelector: { matchLabels: { tier: x, app: ", ["web", "cache"]],
    ["a node label", "nodeSelector:\n  disk: ", ["ssd"]],
    ["a key in an unindented list", "nodeSelectorTerms:\n- matchExpressions:\n  - key: ", ["disk"]],
    [
      "a requirement's values",
      "matchExpressions:\n  - key: app\n    operator: In\n    values:\n      - ",
      ["web", "cache"],
    ],
    ["values in brackets", "matchExpressions: [{ key: app, operator: In, values: [web, ", ["web", "cache"]],
    ["a taint", "tolerations:\n  - key: ", ["dedicated"]],
    ["a step's node", "steps:\n  - drain: { node: ", ["node-1"]],
    ["a step's workload", "steps:\n  - scale:\n      workload: sh", ["shop/web"]],
    ["JSON", '{\n  "labelSelector": {\n    "matchLabels": {\n      "app": "', ["web", "cache"]],
    ["JSON values", '"matchExpressions": [\n  {\n    "key": "app",\n    "values": [\n      "', ["web", "cache"]],
    ["nothing after a closed selector", "labelSelector:\n  matchLabels:\n    app: web\n  ", []],
    ["nothing for a prototype's key", "matchLabels:\n  constructor: ", []],
  ])("offers %s", (_, text, expected) => {
    expect(namesAt(atEnd(text), VOCABULARY).map((name) => name.text)).toEqual(expected);
  });
});

describe("snippets", () => {
  const accept = (text: string): string => text.replace(/\$\{\d+[:|]([^,|}]*)[^}]*\}/g, "$1");

  it("make the same term in YAML and JSON", () => {
    const [snippet] = snippetsAt(
      atEnd("podAffinity:\n  preferredDuringSchedulingIgnoredDuringExecution:\n    - "),
      VOCABULARY,
    );
    const podAffinityTerm = { labelSelector: { matchLabels: { app: "web" } }, topologyKey: "kubernetes.io/hostname" };
    expect(load(accept(snippetText(snippet!, "yaml")))).toEqual([{ weight: 100, podAffinityTerm }]);
    expect(JSON.parse(accept(snippetText(snippet!, "json")))).toEqual({ weight: 100, podAffinityTerm });
  });

  it("name the scenario's own node in a step", () => {
    const drain = snippetsAt(atEnd("spec:\n  steps:\n    - dr"), VOCABULARY).find(
      ({ label }) => label === "drain a node",
    );
    expect(load(accept(snippetText(drain!, "yaml")))).toEqual([{ drain: { node: "node-1" } }]);
  });
});
