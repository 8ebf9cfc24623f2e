import type { ReactNode } from "react";
import { numberedName } from "../../analysis/edits/edit.ts";
import { USUAL_REQUESTS } from "../../analysis/edits/patterns.ts";
import { labelsOf, quantityOf } from "../../analysis/edits/typed.ts";
import { bareName } from "../../model/phrase.ts";
import type { Timeline } from "../../model/timeline.ts";
import { attempt } from "../../store/cluster-edits.ts";
import { type Answers, FormDialog } from "./FormDialog.tsx";
import { Field } from "./fields.tsx";

interface PodDialogProps {
  timeline: Timeline;
  node: string;
  onClose(): void;
}

export function PodDialog({ timeline, node, onClose }: PodDialogProps): ReactNode {
  const add = (answers: Answers): Promise<string | undefined> =>
    attempt({
      kind: "add-pod",
      node,
      name: answers("name"),
      labels: labelsOf(answers("labels")),
      requests: { cpu: quantityOf(answers("cpu")), memory: quantityOf(answers("memory")) },
    });
  return (
    <FormDialog
      title={`Add a pod to ${node}`}
      description="It is there from the start, takes room, and counts in other pods' rules."
      action="Add"
      onSubmit={add}
      onClose={onClose}
    >
      <Field label="Name" name="name" defaultValue={numberedName("pod", new Set(timeline.pods.name.map(bareName)))} />
      <Field label="Labels" name="labels" required={false} placeholder="app=cache, tier=back" />
      <Field label="CPU request" name="cpu" defaultValue={USUAL_REQUESTS.cpu} />
      <Field label="Memory request" name="memory" defaultValue={USUAL_REQUESTS.memory} />
    </FormDialog>
  );
}
