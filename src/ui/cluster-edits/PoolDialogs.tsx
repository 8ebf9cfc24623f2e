import type { ReactNode } from "react";
import type { PoolShape } from "../../analysis/edits/add-node.ts";
import { freeName } from "../../analysis/edits/edit.ts";
import { quantityOf, wordsOf } from "../../analysis/edits/typed.ts";
import { LIMITS } from "../../model/limits.ts";
import { ask } from "../../store/ask.ts";
import { attempt } from "../../store/cluster-edits.ts";
import { open } from "../../store/edit.ts";
import { useRun } from "../../store/run.ts";
import { type Answers, FormDialog } from "./FormDialog.tsx";
import { Field } from "./fields.tsx";

function ShapeFields({ count }: { count: number }): ReactNode {
  return (
    <>
      <Field label="Nodes" name="count" type="number" min={0} max={LIMITS.nodes} defaultValue={count} />
      <Field
        label="Zones"
        name="zones"
        required={false}
        defaultValue="a, b, c"
        hint="Nodes are dealt to them in turn."
      />
      <Field label="CPU of each" name="cpu" defaultValue="4" />
      <Field label="Memory of each" name="memory" defaultValue="16Gi" />
    </>
  );
}

function shapeOf(answers: Answers): Omit<PoolShape, "name"> {
  return {
    count: Number(answers("count")),
    zones: wordsOf(answers("zones")),
    cpu: quantityOf(answers("cpu")),
    memory: quantityOf(answers("memory")),
  };
}

export function PoolDialog({ onClose }: { onClose(): void }): ReactNode {
  const nodes = useRun((run) => run.timeline?.nodes);
  const name = freeName(["pool"], new Set(nodes?.flatMap(({ pool }) => pool ?? [])));
  return (
    <FormDialog
      title="Add a pool"
      description="A group of like nodes, named after the pool and numbered from 1."
      action="Add"
      onSubmit={(answers) => attempt({ kind: "add-pool", name: answers("name"), ...shapeOf(answers) })}
      onClose={onClose}
    >
      <Field label="Name" name="name" defaultValue={name} whole />
      <ShapeFields count={3} />
    </FormDialog>
  );
}

async function start(answers: Answers): Promise<string | undefined> {
  const made = await ask("whatif.bareCluster", shapeOf(answers), { on: { text: "" } });
  if ("refusal" in made) return made.refusal;
  open(made);
  return undefined;
}

export function EmptyClusterDialog({ onClose }: { onClose(): void }): ReactNode {
  return (
    <FormDialog
      title="Start from an empty cluster"
      description="Nodes and no pods. What you have edited so far stays among the recent scenarios."
      action="Start"
      onSubmit={start}
      onClose={onClose}
    >
      <ShapeFields count={5} />
    </FormDialog>
  );
}
