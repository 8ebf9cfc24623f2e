// Follows pkg/scheduler/framework/plugins/volumezone/volume_zone.go.
import { within } from "../../../model/field.ts";
import type { Labels } from "../../../model/pod.ts";
import { labelOf } from "../../../model/selector.ts";
import { BETA_REGION, BETA_ZONE, REGION, ZONE } from "../../../model/well-known.ts";
import { type Filter, never, type Plugin } from "../../plugin.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { type ClaimMount, mountsOf } from "./mounts.ts";

const GA_KEYS = new Map([
  [ZONE, ZONE],
  [REGION, REGION],
  [BETA_ZONE, ZONE],
  [BETA_REGION, REGION],
]);

/** A node with none of the topology labels passes: the cluster may have just one zone. */
function isOutside(labels: Labels, key: string, values: readonly string[]): boolean {
  if (![...GA_KEYS.keys()].some((known) => labelOf(labels, known) !== undefined)) return false;
  const value = labelOf(labels, key) ?? labelOf(labels, GA_KEYS.get(key) ?? key);
  return value === undefined || !values.includes(value);
}

function zoneFilters({ claim: { volume } }: ClaimMount, snapshot: Snapshot): Filter[] {
  if (!volume) return [];
  return Object.entries(volume.labels)
    .filter(([key]) => GA_KEYS.has(key))
    .map(([key, value]) => {
      const values = value.split("__");
      return {
        cause: { kind: "volume-zone" },
        rejects: (slot) => isOutside(snapshot.node(slot).state.labels, key, values),
        resolvable: never,
        evidence: () => [
          {
            text: `Volume ${volume.name} is in ${values.join(" and ")}, and the node is not.`,
            field: within(volume.source, "metadata", "labels", key),
          },
        ],
      };
    });
}

export function volumeZone(): Plugin {
  return { filters: (pod, snapshot) => mountsOf(pod, snapshot).flatMap((mount) => zoneFilters(mount, snapshot)) };
}
