import { useMemo } from "react";
import type { SearchResult } from "../../analysis/search/find.ts";
import type { Spotlight } from "../../grid/view.ts";
import { frameAt } from "../../model/frame.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import { spotlightOf, useLooking } from "../cluster/state.ts";

/** What the find bar's words match at the end of either side, by name. */
export interface Matches {
  nodes: ReadonlySet<string>;
  pods: ReadonlySet<string>;
  /** The nodes of those pods. */
  hosts: ReadonlySet<string>;
  /** For the baseline's grid. The live one lights itself. */
  lightBefore: Spotlight | undefined;
}

function namesIn(timeline: Timeline, { nodes, pods }: SearchResult): Record<"nodes" | "pods" | "hosts", string[]> {
  const { podNode } = frameAt(timeline);
  return {
    nodes,
    pods: [...pods].flatMap((pod) => timeline.pods.name[pod] ?? []),
    hosts: [...pods].flatMap((pod) => timeline.nodes[podNode[pod] ?? -1]?.name ?? []),
  };
}

/** Undefined while nothing is looked for. */
export function useMatches(): Matches | undefined {
  const query = useLooking((looking) => looking.query);
  const args = query ? { query } : undefined;
  const { data: were } = useQuery("grid.find", args, { on: "baseline" });
  const { data: are } = useQuery("grid.find", args);
  const before = useRun(({ baseline }) => baseline?.timeline);
  const after = useRun(({ timeline }) => timeline);
  return useMemo(() => {
    if (!were || !are || !before || !after) return undefined;
    const sides = [namesIn(before, were), namesIn(after, are)];
    const either = (part: "nodes" | "pods" | "hosts"): Set<string> => new Set(sides.flatMap((side) => side[part]));
    const lightBefore = spotlightOf(before, undefined, { nodes: new Set(were.nodes), pods: new Set(were.pods) });
    return { nodes: either("nodes"), pods: either("pods"), hosts: either("hosts"), lightBefore };
  }, [were, are, before, after]);
}
