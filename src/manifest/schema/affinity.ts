import type {
  Affinity,
  LabelSelector,
  NodeAffinity,
  PodAffinity,
  PodAffinityTerm,
  TopologySpreadConstraint,
} from "../../model/pod.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import { isFields } from "../text/value.ts";
import { DNS_LABEL, LABEL_KEY, NOT_EMPTY, orEmpty } from "./formats.ts";
import {
  choice,
  described,
  distinct,
  integer,
  list,
  type Schema,
  struct,
  text,
  type ValidationContext,
} from "./schema.ts";
import { labelSelector, nodeSelector, nodeSelectorTerm } from "./selectors.ts";

const labelKey = text("", LABEL_KEY, ["pod-template-hash"]);

function checkLabelKeys(
  field: string,
  keys: string[] = [],
  selector: LabelSelector | undefined,
  context: ValidationContext,
): void {
  if (keys.length > 0 && !selector) context.refuse(`${field} adds to a labelSelector, and there is none.`, [field]);
  // The API server merges the keys into a pod's own selector, so there each may stand once.
  const allowed = Number(context.kind === "Pod");
  keys.forEach((key, index) => {
    const tests = selector?.matchExpressions?.filter((requirement) => requirement.key === key).length ?? 0;
    if (context.fromCluster || (tests <= allowed && !Object.hasOwn(selector?.matchLabels ?? {}, key))) return;
    const fix = { title: `Keep ${key} in labelSelector only`, rewrites: [{ remove: context.at(field, index) }] };
    context.refuse(`${key} cannot be in both ${field} and labelSelector.`, [field, index], fix);
  });
}

const podAffinityTerm = struct<PodAffinityTerm>(
  "Which pods, and how near counts as near.",
  {
    labelSelector: described("The pods that this term is about. Left out, it matches no pod.", labelSelector),
    topologyKey: text(
      "A node label. Nodes with the same value are one place: the hostname for one node, the zone for a zone.",
      orEmpty(LABEL_KEY),
    ),
    namespaces: list("Where to look for the pods. Left out, only this pod's own namespace.", text("", DNS_LABEL)),
    namespaceSelector: described("More namespaces to look in, by label. {} means all of them.", labelSelector),
    matchLabelKeys: list("Count only pods that have the same value as this pod for these labels.", labelKey),
    mismatchLabelKeys: list("Count only pods that differ from this pod in these labels.", labelKey),
  },
  {
    required: ["topologyKey"],
    rule({ topologyKey, labelSelector, matchLabelKeys, mismatchLabelKeys }, context) {
      const mayBeEmpty =
        context.annotated && context.path.includes("podAntiAffinity") && context.path.includes(PREFERRED);
      if (topologyKey === "" && !mayBeEmpty) context.refuse("topologyKey must name a node label.", ["topologyKey"]);
      checkLabelKeys("matchLabelKeys", matchLabelKeys, labelSelector, context);
      if (mismatchLabelKeys?.length && !labelSelector)
        context.refuse("mismatchLabelKeys adds to a labelSelector, and there is none.", ["mismatchLabelKeys"]);
      const both = matchLabelKeys?.find((key) => mismatchLabelKeys?.includes(key));
      if (both) context.refuse(`${both} cannot be in both matchLabelKeys and mismatchLabelKeys.`, ["matchLabelKeys"]);
    },
  },
);

const requiredTerm: Schema = {
  ...podAffinityTerm,
  mistake(value, context) {
    if (!isFields(value) || !isFields(value.podAffinityTerm)) return false;
    const rewrites = [{ move: context.at("podAffinityTerm"), to: context.at(), value: value.podAffinityTerm }];
    const message =
      "A required term has no weight and no podAffinityTerm: its selector and topologyKey stand directly in it.";
    // With a weight, it may as well be meant as a preferred term.
    const fix = Object.keys(value).length === 1 ? { title: "Unwrap the term", rewrites } : undefined;
    context.refuse(message, ["podAffinityTerm"], fix);
    return true;
  },
};

function weighted(description: string, field: string, term: Schema, weight: string): Schema {
  const item = struct(
    "A wish, and how much it counts.",
    { weight: integer(weight, 1, 100), [field]: term },
    {
      required: ["weight", field],
      mistake(value, context) {
        if (!isFields(value) || field in value || term.type !== "struct") return false;
        const { weight = 100, ...rest } = value;
        if (!Object.keys(rest).some((key) => term.fields.has(key))) return false;
        const rewrites = [{ set: context.at(), value: { weight, [field]: rest } }];
        const message = `A preferred term is a weight and a ${field}, which holds the rest.`;
        context.refuse(message, [], { title: `Wrap it in ${field}`, rewrites });
        return true;
      },
    },
  );
  return list(description, item);
}

function podAffinity(description: string, required: string, preferred: string): Schema {
  const weight =
    "1 to 100, counted once for each matching pod. Affinity and anti-affinity share one sum, scaled to 0–100.";
  return struct<PodAffinity>(description, {
    [REQUIRED]: list(`${required} Checked only when the pod is placed.`, requiredTerm),
    [PREFERRED]: weighted(`${preferred} Other scores can outvote it.`, "podAffinityTerm", podAffinityTerm, weight),
  });
}

export const nodeAffinity = struct<NodeAffinity>(
  "Which nodes the pod must, or would like to, run on, by their labels.",
  {
    [REQUIRED]: described("The pod stays Pending unless a node matches at least one term.", nodeSelector),
    [PREFERRED]: weighted(
      "Matching nodes score higher. Other scores can outvote it.",
      "preference",
      nodeSelectorTerm,
      "1 to 100. It is weighed only against the other node terms, as their sum is scaled to 0–100.",
    ),
  },
);

export const affinity = struct<Affinity>("Rules that draw the pod to, or keep it from, nodes and other pods.", {
  nodeAffinity,
  podAffinity: podAffinity(
    "Run near certain pods.",
    "The pod stays Pending unless it can run near a pod that matches every term.",
    "Nodes near matching pods score higher.",
  ),
  podAntiAffinity: podAffinity(
    "Keep away from certain pods.",
    "The pod never runs near a matching pod, and keeps matching pods from coming near it.",
    "Nodes near matching pods score lower.",
  ),
});

const POLICIES = ["Honor", "Ignore"];

const spreadConstraint = struct<TopologySpreadConstraint>(
  "Keeps the counts of matching pods level across the values of a node label.",
  {
    maxSkew: integer("How many more matching pods a domain may have than the emptiest one.", 1),
    topologyKey: text("The node label whose values are the domains.", NOT_EMPTY),
    whenUnsatisfiable: choice("DoNotSchedule leaves the pod Pending; ScheduleAnyway only scores.", [
      "DoNotSchedule",
      "ScheduleAnyway",
    ]),
    labelSelector: described("The pods to count, in this pod's namespace. Left out, none is counted.", labelSelector),
    minDomains: integer("With fewer domains than this, the emptiest counts as holding no pods.", 1),
    matchLabelKeys: list("Count only pods that have the same value as this pod for these labels.", labelKey),
    nodeAffinityPolicy: choice("Honor, the default, counts only nodes that the pod's node rules allow.", POLICIES),
    nodeTaintsPolicy: choice("Ignore, the default, also counts nodes whose taints keep the pod off.", POLICIES),
  },
  {
    required: ["maxSkew", "topologyKey", "whenUnsatisfiable"],
    rule({ minDomains, whenUnsatisfiable, matchLabelKeys, labelSelector }, context) {
      if (minDomains !== undefined && whenUnsatisfiable !== "DoNotSchedule") {
        context.refuse("minDomains works only with whenUnsatisfiable: DoNotSchedule.", ["minDomains"]);
      }
      if (context.kind !== "KubeSchedulerConfiguration")
        checkLabelKeys("matchLabelKeys", matchLabelKeys, labelSelector, context);
      else if (labelSelector)
        context.refuse("A default constraint takes its selector from each pod's owners.", ["labelSelector"]);
    },
  },
);

export const spreadConstraints = list<TopologySpreadConstraint>(
  "Spreads the pods evenly over zones, nodes or any label. Writing one turns the built-in spreading off.",
  spreadConstraint,
  {
    rule: distinct(
      "The constraint",
      ({ topologyKey, whenUnsatisfiable }) => `${topologyKey} with ${whenUnsatisfiable}`,
    ),
  },
);
