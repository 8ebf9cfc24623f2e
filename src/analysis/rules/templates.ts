import type { Manifest } from "../../manifest/manifest.ts";
import { type FieldRef, fieldOf, type ObjectId, within } from "../../model/field.ts";
import { isWorkload, keyOf, namespaceOf, type Pod, specOf } from "../../model/objects.ts";
import type { Labels, PodSpec } from "../../model/pod.ts";
import type { Step } from "../../model/scenario.ts";
import type { Workload } from "../../model/workloads.ts";

/** A workload, or a pod yet to be placed, that stands in the text. */
export interface WrittenTemplate {
  owner: Workload | Pod;
  ownerField: FieldRef;
  namespace: string;
  labels: Labels;
  spec: PodSpec;
  specField: FieldRef;
  /** From 1, when an `apply` step holds the workload. */
  step?: number;
}

function templateOf(owner: Workload | Pod, ownerField: FieldRef): WrittenTemplate {
  const { metadata, spec } = owner.kind === "Pod" ? owner : owner.spec.template;
  const specField = owner.kind === "Pod" ? within(ownerField, "spec") : within(ownerField, "spec", "template", "spec");
  return { owner, ownerField, namespace: namespaceOf(owner), labels: metadata?.labels ?? {}, spec, specField };
}

/** What the user wrote and the scheduler will read. Imported objects and running pods are facts, so they are left out, but for `also`. */
export function writtenTemplates(manifest: Manifest, also?: ObjectId): WrittenTemplate[] {
  const templates: WrittenTemplate[] = [];
  for (const object of manifest.objects) {
    if (object.kind === "Scenario") {
      object.spec?.steps?.forEach((step, index) => {
        if (!("apply" in step)) return;
        templates.push({
          ...templateOf(step.apply, fieldOf(object, "spec", "steps", index, "apply")),
          step: index + 1,
        });
      });
    } else if (isWorkload(object) || (object.kind === "Pod" && !object.spec.nodeName)) {
      const template = templateOf(object, fieldOf(object));
      if (manifest.isInText(template.specField.object) || template.specField.object === also) templates.push(template);
    }
  }
  return templates;
}

export function stepsOf({ objects }: Manifest): Step[] {
  return specOf(objects).steps ?? [];
}

/** Tells whether a step replaces a template's pods by a rollout. */
export function rolledIn(manifest: Manifest): (template: WrittenTemplate) => boolean {
  const restarted = new Set(stepsOf(manifest).flatMap((step) => ("restart" in step ? step.restart.workload : [])));
  return ({ owner, step }) => step !== undefined || restarted.has(owner.metadata.name) || restarted.has(keyOf(owner));
}
