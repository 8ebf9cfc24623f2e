import type { Manifest } from "../../manifest/manifest.ts";
import { groupBy } from "../../model/collections.ts";
import { idOf, type ObjectId } from "../../model/field.ts";
import { isWorkload, type KubeObject, keyOf, ofKind } from "../../model/objects.ts";
import { editableAs, ownerKindOf, provenanceOf } from "../../model/provenance.ts";
import { replicaRangesOf } from "../../model/replica-range.ts";
import type { Step } from "../../model/scenario.ts";
import { HOSTNAME, ZONE } from "../../model/well-known.ts";
import { rolledIn, stepsOf, type WrittenTemplate, writtenTemplates } from "../rules/templates.ts";
import { clusterKnobs, importedPoolKnobs } from "./cluster.ts";
import { karpenterKnobs } from "./karpenter.ts";
import type { Knob } from "./knob.ts";
import { schedulerKnobs } from "./scheduler.ts";
import { type OwnKnob, termKnobs } from "./terms.ts";
import { rangeKnobs, replicaKnob, requestKnobs, rolloutKnobs, sizeKnobs } from "./workload.ts";

const MOST_TOPOLOGY_KEYS = 40;

function topologyKeysOf(objects: readonly KubeObject[]): string[] {
  const keys = new Set([HOSTNAME, ZONE]);
  const labelSets = [
    ...ofKind(objects, "NodePool").map((pool) => pool.spec?.node?.labels),
    ...ofKind(objects, "Node").map((node) => node.metadata.labels),
  ];
  for (const labels of labelSets) for (const key in labels) keys.add(key);
  return [...keys].slice(0, MOST_TOPOLOGY_KEYS);
}

function owned(id: string, group: string, knobs: readonly OwnKnob[]): Knob[] {
  return knobs.map((knob) => ({ ...knob, id: `${id}.${knob.id}`, group }));
}

function workloadKnobs(manifest: Manifest, chosen: ObjectId | undefined): Knob[] {
  const templates = writtenTemplates(manifest, chosen);
  const topologyKeys = topologyKeysOf(manifest.objects);
  const isRolled = rolledIn(manifest);
  const ranges = replicaRangesOf(manifest.objects);
  const namesakes = groupBy(templates, ({ owner }) => owner.metadata.name);
  return templates.flatMap((template: WrittenTemplate) => {
    const { owner, ownerField, namespace, step } = template;
    const { name } = owner.metadata;
    const id = namespace === "default" ? name : keyOf(owner);
    const group = namesakes.get(name)?.every((other) => other.namespace === namespace) ? name : keyOf(owner);
    const range = owner.kind === "Pod" ? undefined : ranges.get(`${ownerKindOf(owner)}/${keyOf(owner)}`);
    const knobs = [
      ...(range ? rangeKnobs(template, range) : sizeKnobs(template)),
      ...(owner.kind === "Deployment" ? rolloutKnobs(owner, ownerField, isRolled(template)) : []),
      ...termKnobs(template, topologyKeys),
      ...requestKnobs(template),
    ];
    // Of what an operator makes, only the parts that its resource has a field for can be turned.
    const turnable = knobs.filter(
      ({ field }) => !provenanceOf(owner).madeBy || field.object !== ownerField.object || editableAs(owner, field.path),
    );
    return owned(step ? `step-${step}.${id}` : id, step ? `Step ${step}, ${group}` : group, turnable);
  });
}

function scaleKnobs(steps: readonly Step[]): Knob[] {
  return steps.flatMap((step, index) => {
    if (!("scale" in step)) return [];
    const field = { object: "Scenario", path: ["spec", "steps", index, "scale", "replicas"] };
    const group = `Step ${index + 1}, ${step.scale.workload}`;
    return owned(`step-${index + 1}`, group, [replicaKnob(step.scale.replicas, field)]);
  });
}

/** Two kinds may share a name; the later one's knobs are numbered. */
function withUniqueIds(knobs: readonly Knob[]): Knob[] {
  const seen = new Map<string, number>();
  return knobs.map((knob) => {
    const count = (seen.get(knob.id) ?? 0) + 1;
    seen.set(knob.id, count);
    return count === 1 ? knob : { ...knob, id: `${knob.id}-${count}` };
  });
}

/** A workload, or the pool of a node, that is to have knobs even if it is imported. */
export interface Chosen {
  /** `Kind/namespace/name`, by the kind that owns its pods. */
  workload?: string;
  node?: string;
}

/** An operator's pods have a plain workload that stands for their owner. */
export function chosenId({ objects }: Manifest, workload: string | undefined): ObjectId | undefined {
  const owner =
    workload && objects.filter(isWorkload).find((object) => `${ownerKindOf(object)}/${keyOf(object)}` === workload);
  return owner ? idOf(owner) : workload;
}

/** Every knob of a manifest without errors: workloads in document order, then steps, pools and the scheduler. */
export function knobsOf(manifest: Manifest, { workload, node }: Chosen = {}): Knob[] {
  return withUniqueIds([
    ...workloadKnobs(manifest, chosenId(manifest, workload)),
    ...scaleKnobs(stepsOf(manifest)),
    ...(node === undefined ? [] : importedPoolKnobs(manifest.objects, node)),
    ...karpenterKnobs(manifest.objects),
    ...clusterKnobs(manifest.objects),
    ...schedulerKnobs(manifest.objects),
  ]);
}
