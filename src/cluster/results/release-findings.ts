// Where the text and the chosen release do not go together. Admission does the same for the fields of a pod.
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { type FieldRef, fieldOf, within } from "../../model/field.ts";
import { nodesRunWords, releaseOfNodes } from "../../model/node-release.ts";
import { ofKind } from "../../model/objects.ts";
import { REGION, ZONE } from "../../model/well-known.ts";
import { type NewerField, newerFieldFinding } from "../admission/newer-fields.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";

function versionNotes({ objects, scenario, version }: ControlPlane): FieldDiagnostic[] {
  const nodes = releaseOfNodes(objects);
  if (!nodes || nodes.minor === version) return [];
  const { minor, release, node } = nodes;
  const nearest = release === minor ? "" : ` ${minor} is not modelled, and the nearest release is ${release}.`;
  const advice = release === version ? "" : ` To follow ${release}, give the Scenario scheduler: "${release}".`;
  return [
    {
      severity: "info",
      code: "version-differs",
      message: `${nodesRunWords(nodes)}, and this run follows ${version}.${nearest}${advice}`,
      field: scenario.scheduler
        ? { object: "Scenario", path: ["spec", "scheduler"] }
        : fieldOf(node, "status", "nodeInfo", "kubeletVersion"),
    },
  ];
}

function newerFields({ objects, version, release }: ControlPlane): FieldDiagnostic[] {
  const check = (field: NewerField, uses: (FieldRef | false | undefined)[]): FieldDiagnostic[] => {
    const first = !release.traits[field.needs] && uses.find(Boolean);
    return first ? [newerFieldFinding(field, version, first)] : [];
  };
  const statefulSets = ofKind(objects, "StatefulSet");
  return [
    ...check(
      { name: "a StatefulSet's maxUnavailable", needs: "MaxUnavailableStatefulSet" },
      statefulSets.map(
        (set) =>
          (set.spec.updateStrategy?.rollingUpdate?.maxUnavailable ?? 1) !== 1 &&
          fieldOf(set, "spec", "updateStrategy", "rollingUpdate", "maxUnavailable"),
      ),
    ),
    ...check(
      { name: "a StatefulSet's strategy Recreate", needs: "StatefulSetRecreateStrategy", since: "1.37", refuses: true },
      statefulSets.map(
        (set) => set.spec.updateStrategy?.type === "Recreate" && fieldOf(set, "spec", "updateStrategy", "type"),
      ),
    ),
    ...check(
      { name: "preventPodSchedulingIfMissing", needs: "VolumeLimitScaling" },
      ofKind(objects, "CSIDriver").map(
        (driver) =>
          driver.spec?.preventPodSchedulingIfMissing && fieldOf(driver, "spec", "preventPodSchedulingIfMissing"),
      ),
    ),
    ...check(
      { name: "a Job's scheduling", needs: "WorkloadWithJob", since: "1.37" },
      ofKind(objects, "Job").map((job) => job.spec.scheduling && fieldOf(job, "spec", "scheduling")),
    ),
    ...check(
      { name: "podPreemptionPolicy", needs: "InPlacePodVerticalScalingSchedulerPreemption", since: "1.37" },
      ofKind(objects, "Node").map(
        (node) => node.spec?.podPreemptionPolicy && fieldOf(node, "spec", "podPreemptionPolicy"),
      ),
    ),
  ];
}

/** The pods of a run do not get these labels, so a selector that asks for them would find the wrong pods. */
function topologyLabelGaps({ release, version, queue }: ControlPlane): FieldDiagnostic[] {
  if (!release.traits.PodTopologyLabelsAdmission) return [];
  for (const { template, source } of new Map(queue.records.map(({ pod }) => [pod.template, pod])).values())
    for (const { selector, path = [] } of [...template.affinityTerms, ...template.spreadConstraints]) {
      const label = selector?.find(({ key }) => key === ZONE || key === REGION)?.key;
      if (!label) continue;
      const message = `On ${version} a pod gets its node's ${label} label as it is bound. That is not modelled, so this selector misses such pods.`;
      return [{ severity: "warning", code: "not-modelled", message, field: within(source, ...path) }];
    }
  return [];
}

export function releaseFindings(plane: ControlPlane): FieldDiagnostic[] {
  return [...versionNotes(plane), ...newerFields(plane), ...topologyLabelGaps(plane)];
}
