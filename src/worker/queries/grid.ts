import { findFrom, type SearchResult } from "../../analysis/search/find.ts";
import type { ShownRun } from "../loaded-source.ts";

export function find(
  { simulation }: ShownRun,
  { query, position }: { query: string; position?: number },
): SearchResult {
  return findFrom(simulation, position, query);
}
