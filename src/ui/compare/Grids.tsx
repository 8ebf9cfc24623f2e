import { type ReactNode, type UIEvent, useEffect, useMemo } from "react";
import type { Move } from "../../analysis/compare/moves.ts";
import { describeScale, heatScale } from "../../grid/heat.ts";
import { zoomOf } from "../../grid/scene.ts";
import type { GridView, Spotlight } from "../../grid/view.ts";
import { eventCount } from "../../model/events.ts";
import { frameAt } from "../../model/frame.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useEmbed } from "../../store/embed.ts";
import { useFocus } from "../../store/focus.ts";
import { useQuery } from "../../store/use-query.ts";
import { useView } from "../../store/view.ts";
import { Cluster } from "../cluster/ClusterView.tsx";
import { GridPicture } from "../cluster/GridPicture.tsx";
import { Legend } from "../cluster/Legend.tsx";
import { focusLight, NO_GROUPS, useLooking } from "../cluster/state.ts";
import { GroupBy, ZoomButtons } from "../cluster/Toolbar.tsx";
import { AddMenu } from "../cluster-edits/AddMenu.tsx";

interface GridsProps {
  before: Timeline;
  after: Timeline;
  moves: readonly Move[] | undefined;
  /** What is being looked for, in the baseline. */
  found?: Spotlight | undefined;
}

function useMarked(moves: GridsProps["moves"], side: keyof Move): Set<string> {
  return useMemo(() => new Set(moves?.flatMap((move) => move[side]?.pod ?? [])), [moves, side]);
}

/** A side that has come to its end must not pull the longer one back. */
function scrollTogether({ target, currentTarget }: UIEvent): void {
  const sides = [...currentTarget.querySelectorAll(".cluster-picture")];
  const leader = sides.find((side) => side === target);
  const follower = sides.find((side) => side !== target);
  if (!leader || !follower) return;
  const isPulled =
    follower.scrollTop > leader.scrollTop && leader.scrollTop + leader.clientHeight + 1 >= leader.scrollHeight;
  if (!isPulled) follower.scrollTop = leader.scrollTop;
}

/** The baseline at its end, beside the live grid, which keeps its playhead, scores and menus. */
export function Grids({ before, after, moves, found }: GridsProps): ReactNode {
  const groupBy = useView((view) => view.groupBy);
  const zoom = useLooking((looking) => looking.zoom);
  // The baseline has no scores, and both heat maps must show the same thing.
  const heat = useLooking((looking) => (looking.heat === "score" ? "cpu" : looking.heat));
  const isMap = zoomOf({ zoom, timeline: after }) === "heat";
  const atEnd = useView(({ position }) => position >= eventCount(after));
  const embedded = useEmbed(({ embed }) => embed !== undefined);
  const [left, arrived] = [useMarked(moves, "before"), useMarked(moves, "after")];
  const { data: titles = { before: "Before", after: "After" } } = useQuery("whatif.titles", null, {
    withBaseline: true,
  });
  const focus = useFocus();
  const showsDaemons = useLooking((looking) => looking.showsDaemons);
  const frame = useMemo(() => frameAt(before), [before]);
  const view = useMemo(
    (): GridView => ({
      timeline: before,
      beside: after,
      frame,
      marked: left,
      spotlight: found ?? focusLight(before, focus),
      showsDaemons,
      zoom: zoomOf({ zoom, timeline: after }),
      heat,
      groupBy: groupBy === NO_GROUPS ? null : groupBy,
    }),
    [before, after, frame, left, zoom, heat, groupBy, found, focus, showsDaemons],
  );
  // The table's switch is not here, since the comparison has a table of its own.
  useEffect(() => useLooking.setState({ asTable: false }), []);
  return (
    <div className="compare-sides" onScrollCapture={scrollTogether}>
      <div className="compare-side">
        <div className="compare-head">
          <h2>{titles.before}</h2>
          {isMap ? (
            <span className="muted">Both {describeScale(heatScale({ heat }))}</span>
          ) : (
            <Legend timeline={after} />
          )}
        </div>
        <GridPicture label="Before" view={view} />
      </div>
      <div className="compare-side">
        <div className="compare-head">
          <h2>{titles.after}</h2>
          <span className="muted">
            {atEnd ? left.size + arrived.size > 0 && `Ringed ${isMap ? "nodes" : "pods"} differ` : "At the playhead"}
          </span>
          <div className="cluster-tools">
            <GroupBy timeline={after} />
            <ZoomButtons timeline={after} />
            {!embedded && <AddMenu />}
          </div>
        </div>
        <Cluster label="After" timeline={after} beside={before} marked={arrived} heat={heat} />
      </div>
    </div>
  );
}
