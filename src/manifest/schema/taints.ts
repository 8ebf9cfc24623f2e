import type { Taint, Toleration } from "../../model/pod.ts";
import { LABEL_KEY, LABEL_VALUE, orEmpty } from "./formats.ts";
import { choice, distinct, integer, list, type Schema, struct, text } from "./schema.ts";

const EFFECTS = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

export const TAINT_FIELDS = {
  key: text("What tolerations find it by.", LABEL_KEY),
  value: text("What a toleration with Equal must match.", LABEL_VALUE),
  effect: choice(
    "NoSchedule keeps new pods off, PreferNoSchedule lowers the score, and NoExecute also evicts.",
    EFFECTS,
  ),
};

export function taints(description: string): Schema {
  const taint = struct<Taint>("Repels pods that do not tolerate it.", TAINT_FIELDS, {
    required: ["key", "effect"],
    unread: "timeAdded",
  });
  return list<Taint>(description, taint, { rule: distinct("The taint", ({ key, effect }) => `${key}:${effect}`) });
}

const LONGEST = Number.MAX_SAFE_INTEGER;

const toleration = struct<Toleration>(
  "Lets the pod onto nodes with a matching taint. It does not draw the pod there.",
  {
    key: text("The taint's key. Left out with Exists, every taint is tolerated.", orEmpty(LABEL_KEY)),
    operator: choice("Equal, the default, compares the value; Exists takes any. Gt and Lt need a feature gate.", [
      "Equal",
      "Exists",
      "Gt",
      "Lt",
    ]),
    value: text("The taint's value.", LABEL_VALUE),
    effect: choice("Left out, every effect is tolerated.", EFFECTS),
    tolerationSeconds: integer("How long the pod stays once a NoExecute taint is added.", -LONGEST, LONGEST),
  },
  {
    rule({ key, operator, value, effect, tolerationSeconds }, context) {
      if (!key && operator !== "Exists") {
        const fix = { title: "Use Exists", rewrites: [{ set: context.at("operator"), value: "Exists" }] };
        context.refuse("A toleration with no key needs operator: Exists.", ["operator"], value ? undefined : fix);
      }
      if (operator === "Exists" && value) {
        const fix = { title: "Use Equal", rewrites: [{ set: context.at("operator"), value: "Equal" }] };
        context.refuse("Exists tolerates any value, so it takes none.", ["value"], key ? fix : undefined);
      }
      if (tolerationSeconds !== undefined && effect !== "NoExecute")
        context.refuse("tolerationSeconds works only with effect: NoExecute.", ["tolerationSeconds"]);
    },
  },
);

export const tolerations = list("The taints that do not keep this pod off a node.", toleration);
