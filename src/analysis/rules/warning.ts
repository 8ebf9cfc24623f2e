import type { Change } from "../../manifest/patch.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import type { FieldRef } from "../../model/field.ts";
import type { Labels } from "../../model/pod.ts";
import type { NodeState } from "../../model/timeline.ts";
import type { Population } from "./population.ts";
import type { WrittenTemplate } from "./templates.ts";
import type { Term } from "./terms.ts";

export interface Mend {
  title: string;
  changes: Change[];
}

export interface RuleWarning extends FieldDiagnostic {
  field: FieldRef;
  /** Present where the intent is clear. */
  mend?: Mend;
}

export function warning(code: string, field: FieldRef, message: string, mend?: Mend): RuleWarning {
  return { severity: "warning", code, message, field, ...(mend && { mend }) };
}

/** What the checks know of a run. */
export interface RuleContext {
  population: Population;
  nodes: readonly NodeState[];
  /** The nodes, and one of each kind that the autoscaler could add. */
  possibleNodes: readonly NodeState[];
  /** The labels of pods that the text asks for, whether or not they exist at the end. */
  declared: readonly { namespace: string; labels: Labels }[];
  /** The keys of the taints that steps add, after the first pods have landed. */
  laterTaints: ReadonlySet<string>;
  isRolled(template: WrittenTemplate): boolean;
  /** Many workloads ask the nodes the same question, so its answer is kept under a key. */
  remember<Answer>(question: unknown, answer: () => Answer): Answer;
}

export type RuleCheck = (template: WrittenTemplate, terms: readonly Term[], survey: RuleContext) => RuleWarning[];
