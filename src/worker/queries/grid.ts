import { type Found, find as findIn } from "../../analysis/find.ts";
import type { Run } from "../registry.ts";

export function find({ simulation }: Run, { query, position }: { query: string; position?: number }): Found {
  return findIn(simulation.census(position), query);
}
