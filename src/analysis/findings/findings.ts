// The one list of what went wrong in a run, which every answer reads.
import type { Simulation } from "../../cluster/results/simulation.ts";
import { findByName } from "../../model/find-by-name.ts";
import type { KubeObject } from "../../model/objects.ts";
import { workloadKey } from "../run/placement.ts";
import { verdictsOf } from "../safety/expectations.ts";
import type { RunFinding } from "./finding.ts";
import { runFindings } from "./run-findings.ts";

/** The gravest first. A scenario that expects a Pending pod is not faulted for it. */
export function findingsOf(objects: readonly KubeObject[], simulation: Simulation): RunFinding[] {
  const timeline = simulation.timeline();
  const verdicts = verdictsOf(objects, simulation);
  const subjectOf = (name: string | undefined): string =>
    name === undefined ? "" : (findByName(timeline.workloads.map(workloadKey), name, (key) => key)[0] ?? name);
  const expected = new Set(verdicts.flatMap(({ expectation, pods }) => (expectation.allPlaced === false ? pods : [])));
  const failed = verdicts.flatMap(({ holds, expectation, claim, found, pods, field }, index): RunFinding[] => {
    if (holds) return [];
    const subject = subjectOf(expectation.workload);
    return [{ kind: "expectation", subject, count: 1, pods, field, index, expectation, claim, found }];
  });
  const isExpected = ({ kind, pods }: RunFinding): boolean =>
    kind === "pending" && pods.every((pod) => expected.has(pod));
  return [...runFindings(timeline).filter((finding) => !isExpected(finding)), ...failed];
}
