import { type ReactNode, useMemo } from "react";
import type { Move } from "../../analysis/compare/moves.ts";
import type { GridView } from "../../grid/view.ts";
import { eventCount } from "../../model/events.ts";
import { frameAt } from "../../model/frame.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useEmbed } from "../../store/embed.ts";
import { useView } from "../../store/view.ts";
import { Cluster } from "../cluster/ClusterView.tsx";
import { GridPicture } from "../cluster/GridPicture.tsx";
import { Legend } from "../cluster/Legend.tsx";
import { NO_GROUPS, useLooking } from "../cluster/state.ts";
import { AddMenu } from "../hands/AddMenu.tsx";

interface GridsProps {
  before: Timeline;
  after: Timeline;
  moves: readonly Move[] | undefined;
}

function useMarked(moves: GridsProps["moves"], side: keyof Move): Set<string> {
  return useMemo(() => new Set(moves?.flatMap((move) => move[side]?.pod ?? [])), [moves, side]);
}

/** The baseline at its end, beside the live grid, which keeps its playhead, scores and menus. */
export function Grids({ before, after, moves }: GridsProps): ReactNode {
  const groupBy = useView((view) => view.groupBy);
  const zoom = useLooking((looking) => looking.zoom);
  const atEnd = useView(({ position }) => position >= eventCount(after));
  const embedded = useEmbed(({ embed }) => embed !== undefined);
  const [left, arrived] = [useMarked(moves, "before"), useMarked(moves, "after")];
  const frame = useMemo(() => frameAt(before), [before]);
  const view = useMemo(
    (): GridView => ({ timeline: before, frame, marked: left, zoom, groupBy: groupBy === NO_GROUPS ? null : groupBy }),
    [before, frame, left, zoom, groupBy],
  );
  return (
    <div className="compare-sides">
      <div className="compare-side">
        <div className="compare-head">
          <h3>Before</h3>
          <Legend timeline={after} />
        </div>
        <GridPicture label="Before" view={view} />
      </div>
      <div className="compare-side">
        <div className="compare-head">
          <h3>After</h3>
          <span className="muted">{atEnd ? arrived.size > 0 && "A dot marks what differs" : "At the playhead"}</span>
          {!embedded && <AddMenu />}
        </div>
        <Cluster label="After" timeline={after} marked={arrived} />
      </div>
    </div>
  );
}
