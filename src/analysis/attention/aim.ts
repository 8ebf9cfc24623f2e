// From a concern to the search for its fix.
import { HOSTNAME, ZONE } from "../../model/well-known.ts";
import { driftRemedies } from "../drift/remedies.ts";
import { budgetRemedies, replicasRemedy } from "../fixes/remedies/disruption.ts";
import { FailingRun } from "../fixes/remedies/failing-run.ts";
import type { Remedy } from "../fixes/remedies/remedy.ts";
import { spreadingRemedies } from "../fixes/remedies/shape.ts";
import type { Aim } from "../fixes/verify.ts";
import type { Subject } from "../run/rerun.ts";
import type { Concern } from "./concern.ts";
import { concernsOf } from "./concerns.ts";
import { concernSubject, concernWords } from "./words.ts";

function remediesOf(concern: Concern, run: FailingRun): Remedy[] {
  const pod = run.clusterState.pods.find(({ index }) => index === concern.pod);
  const template = pod && run.templateOf(pod);
  if (!pod || !template) return [];
  switch (concern.kind) {
    case "fault":
      return [];
    case "drift":
      return driftRemedies(concern.drift, run);
    case "rule": {
      const { mend } = concern.warning;
      return mend ? [[{ ...mend, givesUp: "The rule begins to count, so pods may move as they are replaced." }]] : [];
    }
    case "one-node":
      return spreadingRemedies(template, HOSTNAME);
    case "one-zone":
      return spreadingRemedies(template, ZONE);
    case "budget":
      return [...budgetRemedies(pod, concern.budget.selected, run), replicasRemedy(template, 3)];
    case "one-replica": {
      const caveat = "Two copies of the program must be able to run at once.";
      return [replicasRemedy(template, 1).map((more) => ({ ...more, givesUp: `${more.givesUp} ${caveat}` }))];
    }
  }
}

/** Undefined when that concern is no more. A fault is a trouble already, with remedies of its own. */
export function aimAt(key: string, { manifest, simulation }: Subject): Aim | undefined {
  const concern = concernsOf(manifest, simulation).find((each) => each.key === key);
  if (!concern) return undefined;
  if (concern.kind === "fault") return { key };
  // Two replicas on one node are no mend for one replica.
  const counts = ({ key: other, kind, workload }: Concern): boolean =>
    other === key || (concern.kind === "one-replica" && kind === "one-node" && workload === concern.workload);
  return {
    key,
    risk: {
      text: `${concernSubject(concern, simulation)} ${concernWords(concern, simulation).what}.`,
      remedies: remediesOf(concern, new FailingRun(manifest, simulation)),
      remainsIn: (changed, run) => concernsOf(changed, run).some(counts),
    },
  };
}
