// Follows checkCSIDriverOnNode in pkg/scheduler/framework/plugins/nodevolumelimits/csi.go.
import type { Traits } from "../../../model/traits.ts";
import { always, type Filter, type Plugin } from "../../plugin.ts";
import { attachmentOf } from "../../snapshot/claims.ts";
import { mountsOf } from "./mounts.ts";

/** A node whose CSINode is not listed is taken to have every driver. */
export function needingDrivers(nodeVolumeLimits: Plugin, { VolumeLimitScaling }: Traits): Plugin {
  if (!VolumeLimitScaling) return nodeVolumeLimits;
  return {
    ...nodeVolumeLimits,
    filters(pod, snapshot) {
      const installed = mountsOf(pod, snapshot).flatMap(({ name, claim, field }): Filter[] => {
        const { driver, mustBeInstalled } = attachmentOf(claim) ?? {};
        if (!driver || !mustBeInstalled) return [];
        const text = `Claim ${name} needs the driver ${driver}, which the node's CSINode does not list.`;
        return [
          {
            cause: { kind: "driver-missing", driver },
            rejects: (slot) => snapshot.node(slot).volumeLimits?.has(driver) === false,
            resolvable: always,
            evidence: () => [{ text, field }],
          },
        ];
      });
      return [...installed, ...(nodeVolumeLimits.filters?.(pod, snapshot) ?? [])];
    },
  };
}
