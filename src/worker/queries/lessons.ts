import { type Taught, teach } from "../../lessons/teach.ts";
import type { Task } from "../../model/task.ts";
import type { Run } from "../registry.ts";

export function lesson({ source, manifest, simulation }: Run): Task<Taught | undefined> {
  return teach(source, manifest.objects, simulation);
}
