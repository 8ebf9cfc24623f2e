// The part of the cluster that the user has chosen to work on. It is kept by name, so that it outlasts edits.
import { create } from "zustand";
import type { Chosen } from "../analysis/knobs/knobs.ts";
import type { WorkloadRecord } from "../model/timeline.ts";
import { useDocument } from "./document.ts";

export interface Focus {
  namespace: string | undefined;
  /** As `focusKey` gives it. */
  workload: string | undefined;
}

const EVERYTHING: Focus = { namespace: undefined, workload: undefined };

export const useFocus = create<Focus>(() => EVERYTHING);

export function focusKey({ kind, namespace, name }: Pick<WorkloadRecord, "kind" | "namespace" | "name">): string {
  return `${kind}/${namespace}/${name}`;
}

export function isInFocus(record: WorkloadRecord, { namespace, workload }: Focus): boolean {
  return workload ? focusKey(record) === workload : record.namespace === namespace;
}

export function focusOn(record: Parameters<typeof focusKey>[0] | undefined): void {
  useFocus.setState(({ namespace }) => ({
    namespace: record && record.namespace !== namespace ? undefined : namespace,
    workload: record && focusKey(record),
  }));
}

/** What was last pointed at, whose knobs come first. The selected pod will not do: a turn of a knob may replace it. */
export const useChosen = create<{ chosen: Chosen | undefined }>(() => ({ chosen: undefined }));

export function chooseWorkload(record: Parameters<typeof focusKey>[0] | undefined): void {
  if (record) useChosen.setState({ chosen: { workload: focusKey(record) } });
}

export function chooseNode(node: string): void {
  useChosen.setState({ chosen: { node } });
}

useFocus.subscribe(({ workload }, before) => {
  if (workload && workload !== before.workload) useChosen.setState({ chosen: { workload } });
});

useDocument.subscribe((now, before) => {
  if (now.opening === before.opening && now.dump === before.dump) return;
  useFocus.setState(EVERYTHING);
  useChosen.setState({ chosen: undefined });
});
