import { Plus, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { TaintEffect } from "../../model/pod.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { Select } from "../controls/Select.tsx";
import { AS_TYPED } from "./fields.tsx";

export const EFFECTS: readonly TaintEffect[] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

/** A label, or with an effect a taint. */
export interface Row {
  id: number;
  key: string;
  value: string;
  effect?: TaintEffect;
  isNew?: boolean;
}

interface RowsProps {
  noun: "label" | "taint";
  rows: Row[];
  onChange(rows: Row[]): void;
}

export function Rows({ noun, rows, onChange }: RowsProps): ReactNode {
  const addButton = useRef<HTMLButtonElement>(null);
  const change = (id: number, part: Partial<Row>): void =>
    onChange(rows.map((row) => (row.id === id ? { ...row, ...part } : row)));

  function add(): void {
    const id = (rows.at(-1)?.id ?? 0) + 1;
    onChange([...rows, { id, key: "", value: "", effect: noun === "taint" ? "NoSchedule" : undefined, isNew: true }]);
  }

  function remove(id: number): void {
    addButton.current?.focus();
    onChange(rows.filter((row) => row.id !== id));
  }

  return (
    <fieldset className="cluster-edit-rows cluster-edit-whole">
      <legend>{noun}s</legend>
      {rows.map(({ id, key, value, effect, isNew }) => (
        <div key={id} className="cluster-edit-row">
          <input
            className="input"
            aria-label={`Key of the ${noun}`}
            placeholder="key"
            value={key}
            required={value !== ""}
            // biome-ignore lint/a11y/noAutofocus: the user has just asked for this row
            autoFocus={isNew}
            onChange={({ target }) => change(id, { key: target.value })}
            {...AS_TYPED}
          />
          <input
            className="input"
            aria-label={`Value of ${key || `the ${noun}`}`}
            placeholder="value"
            value={value}
            onChange={({ target }) => change(id, { value: target.value })}
            {...AS_TYPED}
          />
          {effect && (
            <Select
              label={`Effect of ${key || "the taint"}`}
              value={effect}
              options={EFFECTS.map((option) => ({ value: option, label: option }))}
              onChange={(chosen) => change(id, { effect: chosen })}
            />
          )}
          <IconButton once icon={X} label={`Remove the ${noun} ${key}`} onClick={() => remove(id)} />
        </div>
      ))}
      <Button ref={addButton} small variant="quiet" icon={Plus} onClick={add}>
        Add a {noun}
      </Button>
    </fieldset>
  );
}
