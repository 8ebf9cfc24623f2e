// Pods that their controller does not simply put elsewhere: a DaemonSet's, and an ordered StatefulSet's.
import type { PodState } from "../../../cluster/results/cluster-state.ts";
import type { Change } from "../../../manifest/patch.ts";
import { within } from "../../../model/field.ts";
import { ofKind } from "../../../model/objects.ts";
import { shortName } from "../../../model/phrase.ts";
import { addSteps } from "../../edits/steps.ts";
import type { WrittenTemplate } from "../../rules/templates.ts";
import { type FailingRun, nameOf } from "./failing-run.ts";
import { type Proposal, type Remedy, remove, set, together } from "./remedy.ts";

const HIGHEST_USER_PRIORITY = 1_000_000_000;
const MARGIN = 1000;

/** A class of its own comes before the system's, which some clusters keep for kube-system. */
export function priorityRemedy(template: WrittenTemplate, { manifest, clusterState }: FailingRun): Remedy {
  const highest = clusterState.pods.reduce(
    (
      most,
      {
        template: {
          spec: { priority = 0 },
        },
      },
    ) => (priority > HIGHEST_USER_PRIORITY ? most : Math.max(most, priority)),
    0,
  );
  const value = Math.min(HIGHEST_USER_PRIORITY, highest + MARGIN);
  const taken = ofKind(manifest.objects, "PriorityClass").map(({ metadata }) => metadata.name);
  const name = taken.includes("node-agent") ? `node-agent-${value}` : "node-agent";
  const object = { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name }, value } as const;
  const naming = (className: string): Change[] => [
    set(within(template.specField, "priorityClassName"), className),
    ...(template.spec.priority === undefined ? [] : [remove(within(template.specField, "priority"))]),
  ];
  const givesUp = "On a full node it evicts other pods, which must find room elsewhere.";
  return [
    { title: `Give ${nameOf(template)} a higher priority`, givesUp, changes: [{ op: "add", object }, ...naming(name)] },
    {
      title: `Give ${nameOf(template)} the priority system-node-critical`,
      givesUp,
      changes: naming("system-node-critical"),
    },
  ];
}

export function deleting(pod: string): Proposal {
  const [namespace, name] = pod.split("/");
  return {
    title: `Delete the pod ${shortName(pod)}`,
    givesUp: `A step by hand, once the template is right: kubectl delete pod ${name} -n ${namespace}. Its claims stay.`,
    changes: addSteps([{ delete: { pod: shortName(pod) } }]).changes,
  };
}

/** An ordered StatefulSet waits for a pod that exists and is Pending, however its template changes. */
export function withDeletion(remedies: Remedy[], pod: PodState, { owner, specField }: WrittenTemplate): Remedy[] {
  const isOrdered = owner.kind === "StatefulSet" && owner.spec.podManagementPolicy !== "Parallel";
  if (!isOrdered || !pod.source.object.startsWith("Pod/")) return remedies;
  const deletion = deleting(pod.key);
  return remedies.map((remedy) =>
    remedy.map((proposal) =>
      proposal.changes.some((change) => "field" in change && change.field.object === specField.object)
        ? { ...together([proposal, deletion]), changes: [...proposal.changes, ...deletion.changes] }
        : proposal,
    ),
  );
}
