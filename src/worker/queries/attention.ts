import type { Concern, ConcernKind } from "../../analysis/attention/concern.ts";
import { concernsOf } from "../../analysis/attention/concerns.ts";
import { type ConcernWords, concernSubject, concernWords } from "../../analysis/attention/words.ts";
import { publicUnchecked, type UncheckedFinding, uncheckedOf } from "../../analysis/findings/unchecked.ts";
import { type Closest, closestNode } from "../../analysis/why/closest.ts";
import type { ShownRun } from "../loaded-source.ts";

export interface ConcernRow extends ConcernWords, Pick<Concern, "key" | "workload" | "pod"> {
  kind: ConcernKind;
  subject: string;
  line: number | undefined;
  /** The node whose drain or loss, or the zone whose loss, shows it. */
  node?: string;
  zone?: string;
}

export interface Attention {
  rows: ConcernRow[];
  total: number;
  unchecked: UncheckedFinding[];
}

/** Only the first `most` are put into words, since a Pending pod's cause takes a look at every node. */
export function concerns(run: ShownRun, most: number): Attention {
  const { manifest, simulation } = run;
  const all = concernsOf(manifest, simulation);
  const rows = all.slice(0, most).map((concern): ConcernRow => {
    const { key, kind, workload, pod } = concern;
    return {
      ...concernWords(concern, simulation),
      key,
      kind,
      workload,
      pod,
      subject: concernSubject(concern, simulation),
      line: concern.kind === "rule" ? manifest.locate(concern.warning.field)?.line : undefined,
      ...("node" in concern && { node: concern.node }),
      ...("zone" in concern && { zone: concern.zone }),
    };
  });
  return { rows, total: all.length, unchecked: uncheckedOf(run).map(publicUnchecked) };
}

export function closest({ simulation }: ShownRun, decision: number): Closest | undefined {
  return closestNode(simulation, simulation.explain(decision));
}
