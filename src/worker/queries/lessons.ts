import { answerLines, type LineSpan } from "../../lessons/answer-lines.ts";
import { type Taught, teach } from "../../lessons/teach.ts";
import type { Task } from "../../model/task.ts";
import type { ShownRun } from "../loaded-source.ts";

export function lesson({ source, manifest, simulation }: ShownRun): Task<Taught | undefined> {
  return teach(source, manifest.objects, simulation);
}

export function answer({ manifest }: ShownRun): LineSpan[] {
  return answerLines(manifest);
}
