import type { LabelSelector, NodeSelector, NodeSelectorTerm, Requirement } from "../../model/pod.ts";
import { HOSTNAME, REGION, ZONE } from "../../model/well-known.ts";
import { isFields } from "../text/value.ts";
import { DNS_SUBDOMAIN, LABEL_KEY, LABEL_VALUE } from "./formats.ts";
import { labels } from "./metadata.ts";
import { choice, list, type Schema, struct, text, type ValidationContext } from "./schema.ts";

export const TOPOLOGY_KEYS = [HOSTNAME, ZONE, REGION];

function checkValues({ operator, values = [] }: Requirement, context: ValidationContext): void {
  if (operator === "Exists" || operator === "DoesNotExist") {
    const meant = operator === "Exists" ? "In" : "NotIn";
    const fix = { title: `Write ${meant}`, rewrites: [{ set: context.at("operator"), value: meant }] };
    if (values.length > 0) context.refuse(`${operator} looks only at the key, so it takes no values.`, ["values"], fix);
  } else if (operator === "Gt" || operator === "Lt") {
    if (values.length !== 1) context.refuse(`${operator} takes exactly one value.`, ["values"]);
  } else if (values.length === 0) context.refuse(`${operator} needs at least one entry in values.`, ["operator"]);
}

function requirements(description: string, key: Schema, operator: Schema, value: Schema, rule = checkValues): Schema {
  const fields = { key, operator, values: list("What In and NotIn compare the value with.", value) };
  return list(
    description,
    struct<Requirement>("One test of a label.", fields, { required: ["key", "operator"], rule }),
  );
}

const SET_OPERATORS = ["In", "NotIn", "Exists", "DoesNotExist"];
const ON_ABSENCE = "NotIn and DoesNotExist also hold where the label is missing.";

export const labelSelector = struct<LabelSelector>(
  "Picks by label. Every part must hold, so {} picks everything.",
  {
    matchLabels: labels("Labels that must have exactly these values."),
    matchExpressions: requirements(
      "Tests that must all hold.",
      text("The label to test.", LABEL_KEY),
      choice(ON_ABSENCE, SET_OPERATORS),
      text("", LABEL_VALUE),
    ),
  },
  {
    mistake(value, context) {
      const entries = isFields(value) ? Object.entries(value) : [];
      if (entries.length === 0 || entries.some(([key, each]) => typeof each !== "string" || key.startsWith("match")))
        return false;
      const rewrites = [{ move: context.at(), to: context.at("matchLabels"), value }];
      context.refuse("The labels of this selector go under matchLabels.", [], {
        title: "Put them under matchLabels",
        rewrites,
      });
      return true;
    },
  },
);

export const nodeSelectorTerm = struct<NodeSelectorTerm>(
  "A node must pass every test. An empty term matches no node.",
  {
    matchExpressions: requirements(
      "Tests of the node's labels, which must all hold.",
      text("The node label to test.", LABEL_KEY, [...TOPOLOGY_KEYS, "kubernetes.io/arch", "kubernetes.io/os"]),
      choice(`${ON_ABSENCE} Gt and Lt compare whole numbers.`, [...SET_OPERATORS, "Gt", "Lt"]),
      text("", LABEL_VALUE),
    ),
    matchFields: requirements(
      "Tests of the node's name.",
      choice("Only the name can be tested.", ["metadata.name"]),
      choice("Whether it is, or is not, this node.", ["In", "NotIn"]),
      text("", DNS_SUBDOMAIN),
      ({ values = [] }, context) => {
        if (values.length !== 1) context.refuse("matchFields takes exactly one value.", ["values"]);
      },
    ),
  },
);

export const nodeSelector = struct<NodeSelector>(
  "The node must match at least one term.",
  { nodeSelectorTerms: list("Alternatives: one matching term is enough.", nodeSelectorTerm) },
  {
    required: ["nodeSelectorTerms"],
    rule({ nodeSelectorTerms }, context) {
      if (nodeSelectorTerms.length === 0)
        context.refuse("nodeSelectorTerms needs at least one term.", ["nodeSelectorTerms"]);
    },
    mistake(value, context) {
      if (!Array.isArray(value) || value.some((item) => isFields(item) && item.nodeSelectorTerms)) return false;
      const terms = value.map((item: unknown) => (isFields(item) && item.preference) || item);
      const rewrites = [{ set: context.at(), value: { nodeSelectorTerms: terms } }];
      const message = "Required node affinity is not a list: its terms go under nodeSelectorTerms, with no weight.";
      const hasWeights = value.some((item) => isFields(item) && "weight" in item);
      context.refuse(
        message,
        [],
        hasWeights ? undefined : { title: "Put the terms under nodeSelectorTerms", rewrites },
      );
      return true;
    },
  },
);
