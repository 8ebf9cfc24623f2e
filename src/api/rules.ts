import { readBack } from "../analysis/rules/read-back.ts";
import { load } from "../analysis/run/load.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { finish } from "../model/task.ts";

export interface Rule {
  /** The workload or pod whose rule it is, as `namespace/name`. */
  owner: string;
  kind: "podAffinity" | "podAntiAffinity" | "nodeAffinity" | "nodeSelector" | "spread" | "toleration";
  line: number;
  /** What the rule means, in plain words. */
  sentence: string;
  /** The pods that it selects at the end of the run, as `namespace/name`. */
  pods: string[];
  /** The nodes that it selects, or every node of the domains that hold its pods. */
  nodes: string[];
}

/** Each placement rule in the text, read back. Bad input gives diagnostics and no rules. */
export function rules(text: string): { diagnostics: Diagnostic[]; rules: Rule[] } {
  const { manifest, diagnostics, simulation } = finish(load({ text }));
  const readings = simulation ? readBack(manifest, simulation.clusterState()) : [];
  return {
    diagnostics,
    rules: readings.map(({ owner, kind, location, sentence, pods, nodes }) => ({
      owner,
      kind,
      line: location.line,
      sentence,
      pods: pods.map(({ key }) => key),
      nodes: nodes.map(({ name }) => name),
    })),
  };
}
