// Each term in plain words.
import { listOf } from "../../model/phrase.ts";
import type { PodAffinityTerm, Toleration } from "../../model/pod.ts";
import { equalTo, formatNodeTerm, formatSelector, selectorOf } from "../../model/selector.ts";
import { HOSTNAME, REQUIRED } from "../../model/well-known.ts";
import type { WrittenTemplate } from "./templates.ts";
import { type NodeTerm, type PodTerm, type SpreadTerm, shortKey, type Term } from "./terms.ts";

/** `node`, `zone`, or `rack domain` for a key of the user's own. */
export function domainNoun(topologyKey: string): string {
  if (topologyKey === HOSTNAME) return "node";
  if (topologyKey === "") return "node, zone or region";
  const key = shortKey(topologyKey);
  return /^(zone|region|rack)$/.test(key) ? key : `domain of ${key}`;
}

export function domainsNoun(topologyKey: string): string {
  return domainNoun(topologyKey).replace(/node|zone|region|rack|^domain/g, "$&s");
}

function scopeOf({ namespaces = [], namespaceSelector }: Partial<PodAffinityTerm>, own: string): string {
  const selector = selectorOf(namespaceSelector);
  if (selector?.length === 0) return "in any namespace";
  const listed = `namespace${namespaces.length > 1 ? "s" : ""} ${listOf(namespaces.length ? namespaces : [own])}`;
  if (!selector) return `in ${listed}`;
  const selected = `namespaces with ${formatSelector(selector)}`;
  return `in ${namespaces.length ? `${listed} or ${selected}` : selected}`;
}

/** `pods that have app=web in namespace shop`, or `a pod that has...`. */
function whichPods(term: Partial<PodAffinityTerm>, namespace: string, isOne = false): string {
  const selector = selectorOf(term.labelSelector) ?? [];
  const traits = [
    ...selector.filter(({ operator }) => operator === "DoesNotExist").map(({ key }) => `no ${key} label`),
    ...(term.matchLabelKeys ?? []).map((key) => `this pod's ${key}`),
    ...(term.mismatchLabelKeys ?? []).map((key) => `a different ${key}`),
  ];
  const present = selector.filter(({ operator }) => operator !== "DoesNotExist");
  if (present.length > 0) traits.unshift(formatSelector(present));
  const [pods, have] = isOne ? ["a pod", "has"] : ["pods", "have"];
  return `${pods} ${traits.length ? `that ${have} ${listOf(traits, traits.length)} ` : ""}${scopeOf(term, namespace)}`;
}

function podSentence({ kind, term, weight }: PodTerm, { namespace }: WrittenTemplate): string {
  if (!term.labelSelector) return "Has no labelSelector, so it selects no pod.";
  const domain = domainNoun(term.topologyKey);
  const which = whichPods(term, namespace, weight === undefined);
  if (weight !== undefined) {
    const [verb, sign] = kind === "podAffinity" ? ["Prefers", "+"] : ["Prefers not", "−"];
    return `${verb} to share a ${domain} with ${which}: ${sign}${weight} for each.`;
  }
  return `${kind === "podAffinity" ? "Must" : "Must not"} share a ${domain} with ${which}.`;
}

function nodeSentence({ term, weight }: NodeTerm, { spec }: WrittenTemplate): string {
  if (!term.matchExpressions?.length && !term.matchFields?.length) return "Is empty, so it selects no node.";
  if (weight !== undefined) return `Prefers a node with ${formatNodeTerm(term)}: +${weight}, counted once.`;
  const alternatives = spec.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms.length ?? 1;
  return alternatives > 1
    ? `May run on a node with ${formatNodeTerm(term)}: any one of the ${alternatives} terms is enough.`
    : `Must run on a node with ${formatNodeTerm(term)}.`;
}

function spreadSentence({ term }: SpreadTerm, { namespace }: WrittenTemplate): string {
  if (!selectorOf(term.labelSelector)?.length) return "Has no labels to select by, so it counts no pod.";
  const spreading = `${whichPods(term, namespace)} over ${domainsNoun(term.topologyKey)}`;
  if (term.whenUnsatisfiable === "ScheduleAnyway")
    return `Prefers to spread ${spreading}: the fewer there, the better.`;
  const floor =
    term.minDomains && term.minDomains > 1
      ? `, which counts as empty while there are fewer than ${term.minDomains}`
      : "";
  return `Must spread ${spreading}: none may get more than ${term.maxSkew} ahead of the emptiest${floor}.`;
}

function tolerationSentence({ key, operator, value, effect, tolerationSeconds }: Toleration): string {
  const taint = operator === "Exists" ? `${key} of any value` : `${key}${value ? `=${value}` : ""}`;
  const tolerated = key
    ? `the taint ${taint}${effect ? ` (${effect})` : ""}`
    : `any ${effect ? `${effect} ` : ""}taint`;
  if (tolerationSeconds !== undefined) return `May stay for ${tolerationSeconds}s on a node with ${tolerated}.`;
  return `May run on a node with ${tolerated}, but is not drawn to it.`;
}

export function sentenceOf(term: Term, template: WrittenTemplate): string {
  switch (term.kind) {
    case "podAffinity":
    case "podAntiAffinity":
      return podSentence(term, template);
    case "nodeAffinity":
      return nodeSentence(term, template);
    case "nodeSelector":
      return `Must run on a node with ${formatSelector(equalTo(term.labels))}.`;
    case "spread":
      return spreadSentence(term, template);
    case "toleration":
      return tolerationSentence(term.toleration);
  }
}
