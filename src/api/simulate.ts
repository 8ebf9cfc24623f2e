import { load } from "../analysis/run/load.ts";
import { withLines } from "../analysis/run/loaded.ts";
import type { Simulation } from "../cluster/results/simulation.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import type { Explanation, NodeBreakdown } from "../model/explanation.ts";
import type { Outcome } from "../model/outcome.ts";
import { finish } from "../model/task.ts";
import type { Stuck } from "../model/timeline.ts";
import type { UserPlugin } from "../model/user-plugin.ts";

export interface SimulateOptions {
  /** Overrides the scenario's. */
  seed?: number;
  /** For objects that name none. */
  namespace?: string;
  /** `ties[i]` wins decision i if, and only if, it has the top score. */
  ties?: (string | null)[];
  /** Scheduler plugins of your own. One that throws or scores out of range ends the run with an error. */
  plugins?: readonly UserPlugin[];
}

/** The first placement, or one step. */
export interface RunStep {
  title: string;
  stuck: Omit<Stuck, "field">[];
  notes: string[];
}

export interface Run extends Outcome {
  diagnostics: Diagnostic[];
  /** Entry 0 is the first placement, and entry n the nth step. */
  steps: RunStep[];
  /** The rejections and scores of each node that one decision looked at, so a node without rejections is feasible. */
  explain(decision: number): Explanation & { /** The nodes that its search never reached. */ notSampled: string[] };
  /** One node's part in a decision, traced to terms, pods and lines. */
  breakdown(decision: number, node: string): NodeBreakdown;
}

/** Runs a scenario. Bad input gives diagnostics and an empty run; it never throws. */
export function simulate(text: string, { seed, namespace, ties, plugins }: SimulateOptions = {}): Run {
  const { manifest, diagnostics, simulation } = finish(load({ text, namespace }, { seed, ties, plugins }));
  const data = {
    diagnostics,
    ...(simulation?.outcome ?? {
      decisions: [],
      pods: [],
      nodes: [],
      autoscaler: [],
      karpenter: [],
      observations: [],
      descheduler: [],
      upgrades: [],
    }),
    steps: (simulation?.playedSteps ?? []).map(({ title, stuck, notes }) => ({
      title,
      notes,
      stuck: stuck.map(({ field, ...rest }) => rest),
    })),
  };
  function having(decision: number): Simulation {
    if (simulation && data.decisions[decision]) return simulation;
    throw new RangeError(`The run has ${data.decisions.length} decisions, counted from 0; ${decision} is not one.`);
  }
  return {
    ...data,
    explain(decision) {
      const { nodes, ...rest } = having(decision).explain(decision);
      const notSampled = nodes.filter(({ sampled }) => !sampled).map(({ name }) => name);
      return { ...rest, nodes: nodes.filter(({ sampled }) => sampled), notSampled };
    },
    breakdown: (decision, node) => withLines(having(decision).breakdown(decision, node), manifest),
  };
}
