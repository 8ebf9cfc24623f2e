import { dump } from "js-yaml";
import type { Vocabulary } from "../../analysis/rules/vocabulary.ts";
import { HOSTNAME, PREFERRED, REQUIRED, ZONE } from "../../model/well-known.ts";
import type { CompletionContext } from "./context.ts";

/** An entry of a list, in which `<text>` marks what the user fills in and `<a|b>` a choice. */
export interface Snippet {
  label: string;
  entry: object;
}

function termSnippets(path: readonly string[], { podLabels }: Vocabulary): Snippet[] {
  const key =
    ["app", "app.kubernetes.io/name"].find((usual) => podLabels.has(usual)) ?? [...podLabels.keys()][0] ?? "app";
  const labelSelector = { matchLabels: { [`<${key}>`]: `<${podLabels.get(key)?.[0] ?? "web"}>` } };
  const podTerm = { labelSelector, topologyKey: `<${HOSTNAME}|${ZONE}>` };
  const requirement = { key: `<${ZONE}>`, operator: "<In|NotIn>", values: ["<a>"] };
  const nodeTerm = { matchExpressions: [requirement] };
  const isOfNodes = path.includes("nodeAffinity");
  switch (path.at(-1)) {
    case REQUIRED:
      return isOfNodes ? [] : [{ label: "required term", entry: podTerm }];
    case PREFERRED: {
      const term = isOfNodes ? { preference: nodeTerm } : { podAffinityTerm: podTerm };
      return [{ label: "preferred term", entry: { weight: "<100>", ...term } }];
    }
    case "nodeSelectorTerms":
      return [{ label: "node term", entry: nodeTerm }];
    case "topologySpreadConstraints": {
      const spread = {
        maxSkew: "<1>",
        topologyKey: `<${ZONE}|${HOSTNAME}>`,
        whenUnsatisfiable: "<DoNotSchedule|ScheduleAnyway>",
      };
      return [{ label: "spread constraint", entry: { ...spread, labelSelector } }];
    }
    case "requirements": {
      const entry = { key: "<karpenter.sh/capacity-type>", operator: "<In|NotIn>", values: ["<on-demand>"] };
      return [{ label: "requirement", entry }];
    }
    case "types": {
      const entry = { name: "<small>", resources: { cpu: "<2>", memory: "<8Gi>" }, prices: { "on-demand": "<0.1>" } };
      return [{ label: "instance type", entry }];
    }
    case "tolerations":
      return [
        { label: "toleration", entry: { key: "<dedicated>", operator: "Exists", effect: "<NoSchedule|NoExecute>" } },
      ];
    default:
      return [];
  }
}

function stepSnippets({ workloads, nodes, zones, pods }: Vocabulary): Snippet[] {
  const workload = `<${workloads[0] ?? "web"}>`;
  const node = `<${nodes[0] ?? "node-1"}>`;
  const zone = `<${zones[0] ?? "a"}>`;
  return [
    { label: "scale a workload", entry: { scale: { workload, replicas: "<6>" } } },
    { label: "restart a workload", entry: { restart: { workload } } },
    { label: "delete a pod", entry: { delete: { pod: `<${pods[0] ?? "web-0"}>` } } },
    { label: "cordon a node", entry: { cordon: { node } } },
    { label: "drain a node", entry: { drain: { node } } },
    { label: "taint a node", entry: { taint: { node, key: "<repair>", effect: "<NoSchedule|NoExecute>" } } },
    { label: "fail a node", entry: { fail: { node } } },
    { label: "fail a zone", entry: { fail: { zone } } },
    { label: "recover a zone", entry: { recover: { zone } } },
    { label: "wait a while", entry: { wait: "<15m>" } },
  ];
}

export function snippetsAt({ path, expects, isQuoted }: CompletionContext, vocabulary: Vocabulary): Snippet[] {
  if (expects === "value" || isQuoted) return [];
  return path.at(-1) === "steps" ? stepSnippets(vocabulary) : termSnippets(path, vocabulary);
}

/** In Monaco's snippet syntax. In YAML it begins with the entry's dash. */
export function snippetText({ entry }: Snippet, language: string): string {
  const text =
    language === "json" ? JSON.stringify(entry, null, 2).replace(/"(<\d+>)"/g, "$1") : dump([entry]).trimEnd();
  let stop = 0;
  return text.replace(/<([^>]*)>/g, (_, filling: string) =>
    filling.includes("|") ? `\${${++stop}|${filling.replaceAll("|", ",")}|}` : `\${${++stop}:${filling}}`,
  );
}
