import { type ReactNode, useState } from "react";
import { freeName } from "../../analysis/edits/edit.ts";
import { GPU } from "../../analysis/edits/patterns.ts";
import type { PoolShape } from "../../analysis/edits/pools.ts";
import { zonesOf } from "../../analysis/edits/targets.ts";
import { quantityOf, wordsOf } from "../../analysis/edits/typed.ts";
import { LIMITS } from "../../model/limits.ts";
import { plural } from "../../model/phrase.ts";
import { ask } from "../../store/ask.ts";
import { attempt } from "../../store/cluster-edits.ts";
import { open } from "../../store/edit.ts";
import { useRun } from "../../store/run.ts";
import { type Answers, FormDialog } from "./FormDialog.tsx";
import { Field } from "./fields.tsx";
import { marksOf, rowsOf } from "./marks.ts";
import { Rows } from "./Rows.tsx";

const PLAIN: PoolShape = { name: "pool", count: 3, zones: ["a", "b", "c"], cpu: 4, memory: "16Gi" };

/** What the form starts from. The GPU taint is the one that GKE sets. */
const STARTS = {
  plain: PLAIN,
  gpu: {
    ...PLAIN,
    name: "gpu",
    cpu: 8,
    memory: "32Gi",
    gpus: 1,
    labels: { [`${GPU}.present`]: "true" },
    taints: [{ key: GPU, value: "present", effect: "NoSchedule" }],
  },
} satisfies Record<string, PoolShape>;

export type PoolStart = keyof typeof STARTS;

const NODE_COUNT = { type: "number", min: 0, max: LIMITS.nodes } as const;

function SizeFields({ shape, counted = "Nodes" }: { shape: PoolShape; counted?: string }): ReactNode {
  return (
    <>
      <Field label={counted} name="count" {...NODE_COUNT} defaultValue={shape.count} />
      <Field
        label="Zones"
        name="zones"
        required={false}
        defaultValue={shape.zones.join(", ")}
        hint="Nodes are dealt to them in turn."
      />
      <Field label="CPU of each" name="cpu" defaultValue={shape.cpu} />
      <Field label="Memory of each" name="memory" defaultValue={shape.memory} />
    </>
  );
}

function sizeOf(answers: Answers): Omit<PoolShape, "name"> {
  return {
    count: Number(answers("count")),
    zones: wordsOf(answers("zones")),
    cpu: quantityOf(answers("cpu")),
    memory: quantityOf(answers("memory")),
  };
}

interface PoolFormProps {
  title: string;
  description: string;
  action: "Add" | "Save";
  shape: PoolShape;
  counted?: string;
  onSubmit(shape: PoolShape): Promise<string | undefined>;
  onClose(): void;
}

function PoolForm({ shape, counted, onSubmit, ...dialog }: PoolFormProps): ReactNode {
  const [rows, setRows] = useState(() => rowsOf(shape));
  function submit(answers: Answers): Promise<string | undefined> {
    const [gpus, min, max] = ["gpus", "min", "max"].map((name) => (answers(name) ? Number(answers(name)) : undefined));
    return onSubmit({ name: answers("name") || shape.name, ...sizeOf(answers), gpus, min, max, ...marksOf(rows) });
  }
  const optional = { ...NODE_COUNT, required: false };
  return (
    <FormDialog {...dialog} onSubmit={submit}>
      {dialog.action === "Add" && <Field label="Name" name="name" defaultValue={shape.name} whole />}
      <SizeFields shape={shape} counted={counted} />
      <div className="cluster-edit-whole cluster-edit-three">
        <Field label="GPUs of each" name="gpus" {...optional} defaultValue={shape.gpus ?? 0} />
        <Field label="Fewest nodes" name="min" {...optional} defaultValue={shape.min} />
        <Field label="Most nodes" name="max" {...optional} defaultValue={shape.max} hint="Turns the autoscaler on." />
      </div>
      <Rows noun="label" rows={rows.labels} onChange={(labels) => setRows({ ...rows, labels })} />
      <Rows noun="taint" rows={rows.taints} onChange={(taints) => setRows({ ...rows, taints })} />
    </FormDialog>
  );
}

export function PoolDialog({ start, onClose }: { start: PoolStart; onClose(): void }): ReactNode {
  const nodes = useRun((run) => run.timeline?.nodes);
  const name = freeName([STARTS[start].name], new Set(nodes?.flatMap(({ pool }) => pool ?? [])));
  const zones = zonesOf(nodes ?? []);
  return (
    <PoolForm
      title="Add a pool"
      description="A group of like nodes, named after the pool and numbered from 1."
      action="Add"
      shape={{ ...STARTS[start], name, ...(zones.length > 0 && { zones }) }}
      onSubmit={(shape) => attempt({ kind: "add-pool", ...shape })}
      onClose={onClose}
    />
  );
}

interface ChangePoolProps {
  /** Any node of the pool. */
  node: string;
  shape: PoolShape;
  /** How many of its nodes are listed. */
  listed: number;
  onClose(): void;
}

export function ChangePoolDialog({ node, shape, listed, onClose }: ChangePoolProps): ReactNode {
  return (
    <PoolForm
      title={`The pool ${shape.name}`}
      description={
        listed > 0
          ? `This is what new nodes are like. The fewest and the most include its ${plural(listed, "listed node")}, which this leaves unchanged.`
          : "Every node of the pool changes, and every pod is placed again."
      }
      action="Save"
      shape={shape}
      counted={listed > 0 ? "Nodes added" : undefined}
      onSubmit={(changed) => attempt({ kind: "change-pool", node, shape: changed })}
      onClose={onClose}
    />
  );
}

async function start(answers: Answers): Promise<string | undefined> {
  const made = await ask("whatif.bareCluster", sizeOf(answers), { on: { text: "" } });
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
      <SizeFields shape={{ ...PLAIN, count: 5 }} />
    </FormDialog>
  );
}
