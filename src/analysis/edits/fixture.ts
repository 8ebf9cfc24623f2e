// For tests: a scenario that takes edit requests, one after another.
import { applyEdits, patch } from "../../manifest/patch.ts";
import { frameAt } from "../../model/frame.ts";
import type { Outcome } from "../../model/outcome.ts";
import { finish } from "../../model/task.ts";
import type { NodeState, Timeline } from "../../model/timeline.ts";
import { load } from "../run/load.ts";
import type { CurrentRun, Edit, Refused } from "./edit.ts";
import { type EditRequest, plan } from "./plan.ts";
import { nodesOf } from "./targets.ts";

export class Bench implements CurrentRun {
  readonly manifest: CurrentRun["manifest"];
  readonly timeline: Timeline;
  readonly outcome: Outcome;
  readonly codes: string[];
  readonly text: string;
  readonly dump: string | undefined;
  /** What the edit that led here told the user. */
  said = "";

  constructor(text: string, dump?: string) {
    const { manifest, simulation, diagnostics } = finish(load({ text, dump }));
    if (!simulation) throw new Error(`${diagnostics.map(({ message }) => message).join("\n")}\n${text}`);
    this.text = text;
    this.dump = dump;
    this.manifest = manifest;
    this.timeline = simulation.timeline();
    this.outcome = simulation.outcome;
    this.codes = diagnostics.map(({ code }) => code);
  }

  plan(request: EditRequest): Edit | Refused {
    return finish(plan(this, request, this.dump));
  }

  /** Patches the text, then reads and runs it again. */
  after(request: EditRequest): Bench {
    const edit = this.plan(request);
    if ("refusal" in edit) throw new Error(edit.refusal);
    const patched = patch(this.text, edit.changes, { dump: this.dump });
    if ("refusal" in patched) throw new Error(patched.refusal);
    return Object.assign(new Bench(applyEdits(this.text, patched.edits), this.dump), { said: edit.said.join(" ") });
  }

  /** At the end. */
  node(name: string): NodeState | undefined {
    return nodesOf(frameAt(this.timeline)).find((node) => node.name === name);
  }

  nodeNames(): string[] {
    return this.outcome.nodes.map(({ name }) => name);
  }

  nodesHolding(workload: string): (string | null)[] {
    return this.outcome.pods.filter((pod) => pod.workload === workload).map(({ node }) => node);
  }

  steps(): string[] {
    return this.timeline.playedSteps.slice(1).map(({ title }) => title);
  }
}
