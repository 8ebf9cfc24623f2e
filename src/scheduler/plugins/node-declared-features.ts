// Follows pkg/scheduler/framework/plugins/nodedeclaredfeatures/nodedeclaredfeatures.go.
import { type Path, within } from "../../model/field.ts";
import type { PodSpec } from "../../model/pod.ts";
import { never, type Plugin } from "../plugin.ts";

/** The only feature that a new pod can need while the gates are at their defaults. */
const FEATURE = "RestartAllContainersOnContainerExits";

/** Where a container has a rule that restarts all of the pod's containers. */
export function restartAllRuleOf(spec: PodSpec): Path | undefined {
  for (const list of ["containers", "initContainers"] as const) {
    const index = spec[list]?.findIndex(({ restartPolicyRules: rules }) =>
      rules?.some(({ action }) => action === "RestartAllContainers"),
    );
    if (index !== undefined && index >= 0) return [list, index, "restartPolicyRules"];
  }
  return undefined;
}

export function nodeDeclaredFeatures(): Plugin {
  return {
    localKey: ({ spec }) => (restartAllRuleOf(spec) ? FEATURE : ""),
    filters({ template, source }, snapshot) {
      const path = restartAllRuleOf(template.spec);
      if (!path) return [];
      const lacking = snapshot.column("lacksFeature", FEATURE, ({ features }) => features?.includes(FEATURE) === false);
      if (!lacking) return [];
      const text = `RestartAllContainers needs ${FEATURE} among the node's declaredFeatures.`;
      return [
        {
          cause: { kind: "node-features", feature: FEATURE },
          rejects: (slot) => lacking[slot] === 1,
          resolvable: never,
          evidence: () => [{ text, field: within(source, ...path) }],
        },
      ];
    },
  };
}
