// Follows pkg/scheduler/framework/plugins/nodeunschedulable/node_unschedulable.go.
import type { Taint } from "../../model/pod.ts";
import { isTolerated } from "../../model/taint.ts";
import { UNSCHEDULABLE_TAINT } from "../../model/well-known.ts";
import { never, type Plugin } from "../plugin.ts";

export const CORDON: Taint = { key: UNSCHEDULABLE_TAINT, effect: "NoSchedule" };

export function nodeUnschedulable(): Plugin {
  return {
    localKey: ({ tolerationsKey }) => tolerationsKey,
    filters({ template }, snapshot) {
      const cordoned = snapshot.column("cordoned", "", ({ state }) => state.unschedulable);
      if (!cordoned || isTolerated(CORDON, template.spec.tolerations ?? [])) return [];
      return [
        {
          cause: { kind: "cordoned" },
          rejects: (slot) => cordoned[slot] === 1,
          resolvable: never,
          evidence: (slot) => [{ text: "The node is cordoned.", field: snapshot.node(slot).state.source }],
        },
      ];
    },
  };
}
