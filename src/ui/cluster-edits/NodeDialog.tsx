import { type ReactNode, useState } from "react";
import type { NodeState } from "../../model/timeline.ts";
import { attempt } from "../../store/cluster-edits.ts";
import { FormDialog } from "./FormDialog.tsx";
import { marksOf, rowsOf } from "./marks.ts";
import { type Row, Rows } from "./Rows.tsx";

interface NodeDialogProps {
  /** The node at the start and at the end of the run. It is there for at least one. */
  states: Record<When, NodeState | undefined>;
  onClose(): void;
}

type When = "start" | "step";

const WHENS = [
  { when: "start", title: "From the start", hint: "Every pod is placed again." },
  { when: "step", title: "As a step", hint: "Running pods stay, unless NoExecute evicts them." },
] as const;

/** Carries the user's own changes from one moment's rows over to another's, so that what steps did in between stays. */
function rebased(edited: readonly Row[], from: readonly Row[], to: readonly Row[]): Row[] {
  const nameOf = ({ key, effect }: Row): string => `${key}:${effect}`;
  const lacking = (rows: readonly Row[], others: readonly Row[]): Row[] =>
    rows.filter((row) => !others.some((other) => nameOf(other) === nameOf(row) && other.value === row.value));
  const written = lacking(edited, from);
  const touched = new Set([...written, ...lacking(from, edited)].map(nameOf));
  return [...to.filter((row) => !touched.has(nameOf(row))), ...written].map((row, id) => ({
    ...row,
    id,
    isNew: false,
  }));
}

export function NodeDialog({ states, onClose }: NodeDialogProps): ReactNode {
  const [when, setWhen] = useState<When>(states.start ? "start" : "step");
  const [rows, setRows] = useState(() => rowsOf(states[when]));
  const { labels, taints } = rows;
  const node = states[when]?.name ?? "";

  function choose(chosen: When): void {
    const [from, to] = [rowsOf(states[when]), rowsOf(states[chosen])];
    setRows({ labels: rebased(labels, from.labels, to.labels), taints: rebased(taints, from.taints, to.taints) });
    setWhen(chosen);
  }

  const save = (): Promise<string | undefined> =>
    attempt({
      kind: "change-node",
      node,
      when,
      ...marksOf(rows),
    });

  return (
    <FormDialog
      title={`Labels and taints of ${node}`}
      description="Rules find a node by its labels. A taint keeps off the pods that do not tolerate it."
      action="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <fieldset className="cluster-edit-when cluster-edit-whole" aria-label="When">
        {WHENS.map((option) => (
          <label key={option.when}>
            <input
              type="radio"
              name="when"
              checked={when === option.when}
              disabled={!states[option.when]}
              onChange={() => choose(option.when)}
            />
            <span>
              {option.title} <small>{option.hint}</small>
            </span>
          </label>
        ))}
      </fieldset>
      <Rows noun="label" rows={labels} onChange={(changed) => setRows({ taints, labels: changed })} />
      <Rows noun="taint" rows={taints} onChange={(changed) => setRows({ labels, taints: changed })} />
    </FormDialog>
  );
}
