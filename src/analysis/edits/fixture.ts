// For tests: a scenario that hands can be laid on, one after another.
import { applyEdits, patch } from "../../manifest/patch.ts";
import { frameAt } from "../../model/frame.ts";
import type { Outcome } from "../../model/outcome.ts";
import { finish } from "../../model/task.ts";
import type { NodeState, Timeline } from "../../model/timeline.ts";
import { load } from "../load.ts";
import type { Edit, Refused, Standing } from "./edit.ts";
import { type Hand, plan } from "./plan.ts";
import { nodesOf } from "./targets.ts";

export class Bench implements Standing {
  readonly manifest: Standing["manifest"];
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

  plan(hand: Hand): Edit | Refused {
    return finish(plan(this, hand, this.dump));
  }

  /** Patches the text, then reads and runs it again. */
  after(hand: Hand): Bench {
    const edit = this.plan(hand);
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
    return this.timeline.chapters.slice(1).map(({ title }) => title);
  }
}
