import { List, Search, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { backgroundOf } from "../../grid/emphasis.ts";
import { groupingLabel, groupingLabels, shortLabel } from "../../grid/groups.ts";
import { zoomOf } from "../../grid/scene.ts";
import { ZOOMS, type Zoom } from "../../grid/view.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useEmbed } from "../../store/embed.ts";
import { setGroupBy, useView } from "../../store/view.ts";
import { IconButton } from "../controls/Button.tsx";
import { Select } from "../controls/Select.tsx";
import { deferred } from "../layout/deferred.tsx";
import { HeatKey } from "./HeatKey.tsx";
import { Legend } from "./Legend.tsx";
import { NO_GROUPS, useLooking, zoomTo } from "./state.ts";

const AddMenu = deferred(async () => (await import("../cluster-edits/AddMenu.tsx")).AddMenu);
const FocusPicker = deferred(async () => (await import("./FocusPicker.tsx")).FocusPicker);
const FindBar = deferred(async () => (await import("./FindBar.tsx")).FindBar);

/** The legend is filter enough for this many workloads. */
const FEW_WORKLOADS = 8;

const ZOOM_NAMES: Record<Zoom, string> = { groups: "groups", heat: "the heat map", nodes: "nodes", pods: "every pod" };

export function GroupBy({ timeline }: { timeline: Timeline }): ReactNode {
  const wanted = useView(({ groupBy }) => groupBy);
  const inUse = groupingLabel(timeline, wanted === NO_GROUPS ? null : wanted);
  const options = useMemo(() => {
    const labels = groupingLabels(timeline, inUse);
    const isShared = (label: string): boolean =>
      labels.some((other) => other !== label && shortLabel(other) === shortLabel(label));
    return labels.map((value) => ({ value, label: `By ${isShared(value) ? value : shortLabel(value)}` }));
  }, [timeline, inUse]);

  if (options.length === 0) return null;
  return (
    <Select
      label="Group nodes by"
      value={inUse ?? NO_GROUPS}
      options={[...options, { value: NO_GROUPS, label: "No groups" }]}
      onChange={setGroupBy}
    />
  );
}

function ZoomButton({ from, step }: { from: Zoom; step: 1 | -1 }): ReactNode {
  const to = ZOOMS[ZOOMS.indexOf(from) + step];
  const label = `Zoom ${step > 0 ? "in" : "out"}${to ? ` to ${ZOOM_NAMES[to]}` : ""}`;
  // A disabled button would drop the focus that has just pressed it.
  return (
    <IconButton icon={step > 0 ? ZoomIn : ZoomOut} label={label} aria-disabled={!to} onClick={() => to && zoomTo(to)} />
  );
}

export function ZoomButtons({ timeline }: { timeline: Timeline }): ReactNode {
  const zoom = useLooking((looking) => zoomOf({ zoom: looking.zoom, timeline }));
  return (
    <>
      <ZoomButton from={zoom} step={-1} />
      <ZoomButton from={zoom} step={1} />
    </>
  );
}

export function Toolbar({ timeline }: { timeline: Timeline }): ReactNode {
  const zoom = useLooking((looking) => zoomOf({ zoom: looking.zoom, timeline }));
  const asTable = useLooking((looking) => looking.asTable);
  const embedded = useEmbed(({ embed }) => embed !== undefined);
  const [finding, setFinding] = useState(false);
  const findButton = useRef<HTMLButtonElement>(null);
  const stopFinding = (): void => {
    setFinding(false);
    findButton.current?.focus();
  };
  return (
    <>
      <div className="cluster-toolbar">
        {(backgroundOf(timeline).any || timeline.workloads.length > FEW_WORKLOADS) && (
          <FocusPicker timeline={timeline} />
        )}
        {zoom === "heat" && !asTable ? <HeatKey timeline={timeline} /> : <Legend timeline={timeline} />}
        <div className="cluster-tools">
          <GroupBy timeline={timeline} />
          {!asTable && <ZoomButtons timeline={timeline} />}
          <IconButton
            icon={List}
            label="Show as a table"
            aria-pressed={asTable}
            onClick={() => useLooking.setState({ asTable: !asTable })}
          />
          <IconButton
            ref={findButton}
            icon={Search}
            label="Find a node or pod"
            aria-pressed={finding}
            onClick={() => setFinding(!finding)}
          />
          {!embedded && <AddMenu />}
        </div>
      </div>
      {finding && <FindBar timeline={timeline} onClose={stopFinding} />}
    </>
  );
}
