// Rules that match nothing, in every workload that has pods, imported or not.
import type { PodState } from "../../cluster/results/cluster-state.ts";
import type { Change } from "../../manifest/patch.ts";
import { type FieldRef, fieldOf, within } from "../../model/field.ts";
import { isWorkload, namespaceOf } from "../../model/objects.ts";
import type { FailingRun } from "../fixes/remedies/failing-run.ts";
import { checkNodeSelectors } from "../rules/node-checks.ts";
import { checkPodSelectors, checkTopologyKeys } from "../rules/pod-checks.ts";
import type { WrittenTemplate } from "../rules/templates.ts";
import { termsOf } from "../rules/terms.ts";
import type { RuleWarning } from "../rules/warning.ts";
import { ruleContextOf } from "../rules/warnings.ts";
import { workloadKey } from "../run/placement.ts";
import type { Concern } from "./concern.ts";

const CHECKS = [checkPodSelectors, checkTopologyKeys, checkNodeSelectors];

/** Each warning costs a search for its mend. */
const MOST_WARNINGS = 50;

function rulesOf({ affinity, topologySpreadConstraints, nodeSelector }: PodState["template"]["spec"]): string {
  return JSON.stringify([affinity, topologySpreadConstraints, nodeSelector]);
}

/** What is found in a running pod is mended in its workload, if that has the term at the same place. */
function inWorkload(warning: RuleWarning, pod: PodState, owner: WrittenTemplate, run: FailingRun): RuleWarning {
  const moved = ({ path }: FieldRef): FieldRef => within(owner.specField, ...path.slice(pod.source.path.length));
  const { field, mend, ...rest } = warning;
  const isSame = run.valueAt(moved(field)) !== undefined || rulesOf(owner.spec) === rulesOf(pod.template.spec);
  if (!isSame) return { ...rest, field };
  const move = (change: Change): Change => {
    if (change.op === "move")
      return { ...change, field: moved(change.field), to: moved({ ...field, path: change.to }).path };
    return "field" in change ? { ...change, field: moved(change.field) } : change;
  };
  return { ...rest, field: moved(field), ...(mend && { mend: { ...mend, changes: mend.changes.map(move) } }) };
}

export function idleRules(run: FailingRun): Concern<"rule">[] {
  const { manifest, simulation, clusterState } = run;
  const declared = manifest.objects
    .filter(isWorkload)
    .map((object) => ({ namespace: namespaceOf(object), labels: object.spec.template.metadata?.labels ?? {} }));
  const context = ruleContextOf(manifest, simulation, declared);
  const newest = new Map<number, PodState>();
  for (const pod of clusterState.pods) {
    if (!pod.terminating && pod.revision >= (newest.get(pod.workload)?.revision ?? 0)) newest.set(pod.workload, pod);
  }
  const concerns: Concern<"rule">[] = [];
  for (const [workload, pod] of newest) {
    const record = simulation.timeline().workloads[workload]!;
    const owner = run.templateOf(pod);
    // A DaemonSet's pods carry a term that its controller wrote, and rules for nodes that a cluster may lack.
    if (!owner || record.kind === "DaemonSet" || concerns.length >= MOST_WARNINGS) continue;
    const running = { ...owner, ownerField: fieldOf(owner.owner), spec: pod.template.spec, specField: pod.source };
    const terms = termsOf(running);
    for (const found of CHECKS.flatMap((check) => check(running, terms, context))) {
      const key = `rule ${workloadKey(record)} ${found.field.path.slice(pod.source.path.length).join(".")}`;
      concerns.push({ kind: "rule", key, workload, pod: pod.index, warning: inWorkload(found, pod, owner, run) });
    }
  }
  return concerns;
}
