// Labels and taints, to the rows of a form and back.

import type { Labels, Taint } from "../../model/pod.ts";
import { ownTaints } from "../../model/taint.ts";
import type { Row } from "./Rows.tsx";

export type MarkRows = Record<"labels" | "taints", Row[]>;

export function rowsOf({ labels = {}, taints = [] }: { labels?: Labels; taints?: readonly Taint[] } = {}): MarkRows {
  return {
    labels: Object.entries(labels).map(([key, value], id) => ({ id, key, value })),
    taints: ownTaints(taints).map(({ key, value = "", effect }, id) => ({ id, key, value, effect })),
  };
}

function filled(rows: readonly Row[]): Row[] {
  return rows.map((row) => ({ ...row, key: row.key.trim(), value: row.value.trim() })).filter(({ key }) => key);
}

export function marksOf({ labels, taints }: MarkRows): { labels: Labels; taints: Taint[] } {
  return {
    labels: Object.fromEntries(filled(labels).map(({ key, value }) => [key, value])),
    taints: filled(taints).map(({ key, value, effect = "NoSchedule" }) => ({ key, ...(value && { value }), effect })),
  };
}
