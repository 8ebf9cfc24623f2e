import type { Change } from "../../../manifest/patch.ts";
import type { FieldRef } from "../../../model/field.ts";

/** An edit that might help. Only running it tells. */
export interface Proposal {
  title: string;
  /** A sentence or two. */
  givesUp: string;
  changes: Change[];
  /** It changes how the scheduler or the autoscaler is run. */
  controlPlane?: boolean;
  /** It names pods of the run on show, which another seed would have put elsewhere. */
  namesPods?: boolean;
}

/** One idea in growing doses. At most one of them is offered. */
export type Remedy = Proposal[];

export function set(field: FieldRef, value: unknown): Change {
  return { op: "set", field, value };
}

export function remove(field: FieldRef): Change {
  return { op: "remove", field };
}

export function together(proposals: readonly Omit<Proposal, "changes">[]): Omit<Proposal, "changes"> {
  const titles = proposals.map(({ title }, index) =>
    index === 0 ? title : title.charAt(0).toLowerCase() + title.slice(1),
  );
  return {
    title: titles.join(", and "),
    givesUp: [...new Set(proposals.map(({ givesUp }) => givesUp))].join(" "),
    controlPlane: proposals.some(({ controlPlane }) => controlPlane),
  };
}

/** A key for the field that it sets to a number, if that is all it does. */
export function dosedField({ changes: [change, ...others] }: Proposal): string | undefined {
  const isDose = change?.op === "set" && typeof change.value === "number" && others.length === 0;
  return isDose ? JSON.stringify(change.field) : undefined;
}

/** Every small number, and then ever larger strides, up to and including `most`. */
export function doses(most: number): number[] {
  return [...[1, 2, 3, 4, 5, 6, 8, 12, 20, 50, 100].filter((dose) => dose < most), ...(most > 0 ? [most] : [])];
}
