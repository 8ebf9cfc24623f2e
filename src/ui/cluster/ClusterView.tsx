import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { GridCallbacks, GridView, Pointed } from "../../grid/view.ts";

import { useEmbed } from "../../store/embed.ts";
import { useRun } from "../../store/run.ts";
import { deferred } from "../layout/deferred.tsx";
import { NODE_CALLBACKS } from "./callbacks.ts";
import { GridPicture } from "./GridPicture.tsx";
import { useGridView, useLooking } from "./state.ts";
import { Toolbar } from "./Toolbar.tsx";

const ClusterTable = deferred(async () => (await import("./ClusterTable.tsx")).ClusterTable);
const PlaceMenu = deferred(async () => (await import("../cluster-edits/PlaceMenu.tsx")).PlaceMenu);

interface ClusterProps extends Pick<GridView, "timeline" | "marked" | "beside" | "heat"> {
  label?: string;
}

/** The run on show, with its menus and without the toolbar. */
export function Cluster({ timeline, marked, beside, heat, label = "Cluster" }: ClusterProps): ReactNode {
  const live = useGridView(timeline);
  const view = useMemo(() => ({ ...live, marked, beside, heat: heat ?? live.heat }), [live, marked, beside, heat]);
  const { asTable, found, reveal } = useLooking();
  const embedded = useEmbed(({ embed }) => embed !== undefined);
  const [menu, setMenu] = useState<Pointed>();
  const callbacks = useMemo(
    (): GridCallbacks => ({ ...NODE_CALLBACKS, onMenu: embedded ? undefined : setMenu }),
    [embedded],
  );
  useEffect(() => () => NODE_CALLBACKS.onHover(undefined), []);

  function closeMenu(): void {
    menu?.anchor.closest<SVGElement>("[tabindex]")?.focus();
    NODE_CALLBACKS.onHover(undefined);
    setMenu(undefined);
  }

  if (asTable) return <ClusterTable view={view} filtered={found !== undefined} />;
  return (
    <>
      <GridPicture label={label} view={view} callbacks={callbacks} reveal={reveal} />
      {menu && <PlaceMenu {...menu} onClose={closeMenu} />}
    </>
  );
}

export function ClusterView(): ReactNode {
  const timeline = useRun((run) => run.timeline);
  if (!timeline) return null;
  return (
    <div className="cluster">
      <Toolbar timeline={timeline} />
      <Cluster timeline={timeline} />
    </div>
  );
}
