// The least and the most of an autoscaled workload. Its own `replicas` would be overruled.
import { shortName } from "../../../model/phrase.ts";
import type { WorkloadRecord } from "../../../model/timeline.ts";
import { workloadKey } from "../../run/placement.ts";
import { doses, type Remedy, set } from "./remedy.ts";

export function raiseLeastRemedy(record: WorkloadRecord): Remedy {
  if (!record.autoscaled) return [];
  const { min, max, minField } = record.autoscaled;
  return doses(Math.min(4, max - min)).map((more) => ({
    title: `Set ${minField.path.at(-1)} of ${shortName(workloadKey(record))} to ${min + more}`,
    givesUp: `${min + more} pods run even when there is no load.`,
    changes: [set(minField, min + more)],
  }));
}

/** `fitting` replicas have a node. A rollout may need room for more. */
export function lowerMostRemedy(record: WorkloadRecord, fitting: number): Remedy {
  if (!record.autoscaled) return [];
  const { min, max, maxField } = record.autoscaled;
  const from = Math.min(fitting, max - 1);
  return [from, ...doses(from - Math.max(1, min)).map((fewer) => from - fewer)]
    .filter((most) => most >= Math.max(1, min))
    .map((most) => ({
      title: `Set ${maxField.path.at(-1)} of ${shortName(workloadKey(record))} to ${most}`,
      givesUp: "Under more load than that, no pod is added.",
      changes: [set(maxField, most)],
    }));
}
