import type { Vocabulary } from "../../analysis/rules/vocabulary.ts";
import type { CompletionContext } from "./context.ts";

export interface Name {
  text: string;
  detail: string;
  /** A mapping's key, to be followed by a colon. */
  isKey?: boolean;
}

/** Whose labels a selector at this path reads. */
function labelsAt(path: readonly string[], vocabulary: Vocabulary): { labels: Vocabulary["podLabels"]; owner: string } {
  if (path.includes("namespaceSelector")) return { labels: vocabulary.namespaceLabels, owner: "namespace" };
  const isOfNodes = path.some((key) => /^(nodeSelector|nodeAffinity|nodeSelectorTerms|preference)$/.test(key));
  return isOfNodes ? { labels: vocabulary.nodeLabels, owner: "node" } : { labels: vocabulary.podLabels, owner: "pod" };
}

function named(texts: Iterable<string> | undefined, detail: string): Name[] {
  return [...(texts ?? [])].map((text) => ({ text, detail }));
}

/** The scenario's own labels and names that fit at the cursor. */
export function namesAt({ path, expects, requirementKey = "" }: CompletionContext, vocabulary: Vocabulary): Name[] {
  const [parent, last = ""] = [path.at(-2), path.at(-1)];
  const { labels, owner } = labelsAt(path, vocabulary);
  const isLabelMap = (key: string | undefined): boolean => key === "matchLabels" || key === "nodeSelector";
  if (expects === "value" && isLabelMap(parent)) return named(labels.get(last), `${owner} label value`);
  if (expects !== "value") {
    if (isLabelMap(last)) return named(labels.keys(), `${owner} label`).map((name) => ({ ...name, isKey: true }));
    if (last === "values" && parent === "matchFields") return named(vocabulary.nodes, "node");
    if (last === "values") return named(labels.get(requirementKey), `${owner} label value`);
    if (last === "matchLabelKeys" || last === "mismatchLabelKeys") return named(labels.keys(), "pod label");
    return last === "namespaces" ? named(vocabulary.namespaces, "namespace") : [];
  }
  switch (last) {
    case "topologyKey":
      return named(vocabulary.nodeLabels.keys(), "node label");
    case "key":
      return parent === "matchExpressions" ? named(labels.keys(), `${owner} label`) : named(vocabulary.taints, "taint");
    case "nodeName":
      return named(vocabulary.nodes, "node");
    case "node":
      return path.includes("steps") ? named(vocabulary.nodes, "node") : [];
    case "zone":
      return named(vocabulary.zones, "zone");
    case "workload":
      return named(vocabulary.workloads, "workload");
    case "pod":
      return named(vocabulary.pods, "pod");
    case "namespace":
      return named(vocabulary.namespaces, "namespace");
    default:
      return [];
  }
}
