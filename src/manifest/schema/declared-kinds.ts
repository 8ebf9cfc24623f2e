import { isKind, keyOfKind, LIKE } from "../../model/kinds.ts";
import type { DeclaredKind } from "../../model/scenario.ts";
import { NOT_EMPTY } from "./formats.ts";
import { labels } from "./metadata.ts";
import { choice, flag, list, type Schema, struct, text } from "./schema.ts";

function path(description: string, example: string): Schema {
  const test = (given: string): boolean => /^spec(\.[a-z][a-z\d]*){0,8}$/i.test(given);
  return text(description, { test, expects: `a path of fields under spec, such as ${example}` }, [example]);
}

const declaredKind = struct<DeclaredKind>(
  "How one kind makes its pods.",
  {
    apiVersion: text("As its objects have it. Any version of the group matches.", {
      test: (given) => /^[a-z\d-]+(\.[a-z\d-]+)+\/\w+$/.test(given),
      expects: "a group and a version, such as queues.example.com/v1",
    }),
    kind: text("As its objects have it.", NOT_EMPTY),
    like: choice("The kind that names and rolls its pods in the same way. Left out, Deployment.", Object.keys(LIKE)),
    replicas: path("Where it says how many pods it has. Left out, spec.replicas.", "spec.size"),
    template: path(
      "Where it has its pod template. Left out, spec.template, unless placement is given.",
      "spec.podTemplate",
    ),
    placement: path("Where it has affinity, tolerations, nodeSelector and resources side by side.", "spec.placement"),
    rollingUpdate: path("Where it has maxSurge and maxUnavailable.", "spec.updateStrategy"),
    volumeClaimTemplates: path("Where it has its claim templates.", "spec.volumeClaimTemplates"),
    labels: labels('What its operator adds to each pod. "" stands for the name of the object.'),
    hasScale: flag("Whether it has a scale subresource, which budgets need. Left out, it has none."),
  },
  {
    required: ["apiVersion", "kind"],
    rule(given, context) {
      if (keyOfKind(given) !== given.kind && isKind(keyOfKind(given)))
        context.refuse(`${given.kind} is known already.`, ["kind"]);
    },
  },
);

export const declaredKinds = list("Kinds that make pods, and that the playground does not know.", declaredKind);
