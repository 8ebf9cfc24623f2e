import { type ReactNode, useEffect, useMemo, useState } from "react";
import { backgroundOf } from "../../grid/emphasis.ts";
import { colouredWorkloads, legendOf } from "../../grid/legend.ts";
import { DAEMON_LOOK } from "../../grid/palette.ts";
import { plural } from "../../model/phrase.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useLooking } from "./state.ts";
import { WorkloadMark } from "./WorkloadMark.tsx";

function DaemonSwitch(): ReactNode {
  const shown = useLooking((looking) => looking.showsDaemons);
  return (
    <li className="muted">
      <button
        type="button"
        title="Show DaemonSet and static pods one by one"
        aria-pressed={shown}
        onClick={() => useLooking.setState({ showsDaemons: !shown })}
      >
        <svg width="11" height="11" viewBox="-5.5 -5.5 11 11" aria-hidden="true">
          <path d={DAEMON_LOOK.shape} fill={DAEMON_LOOK.colour} />
        </svg>
        DaemonSets
      </button>
    </li>
  );
}

/** Pointing at a workload lights its pods, and a click keeps them lit. */
export function Legend({ timeline }: { timeline: Timeline }): ReactNode {
  const coloured = useMemo(() => colouredWorkloads(timeline), [timeline]);
  const entries = useMemo(() => legendOf(timeline, coloured), [timeline, coloured]);
  const [pointed, setPointed] = useState<string>();
  const [kept, setKept] = useState<string>();
  const lit = entries.find(({ name }) => name === (pointed ?? kept))?.workload;
  const unlisted = coloured.length - entries.length;

  useEffect(() => {
    useLooking.setState({ workload: lit });
    return () => useLooking.setState({ workload: undefined });
  }, [lit]);

  return (
    <ul
      className="cluster-legend"
      aria-label="Workloads"
      onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
    >
      {backgroundOf(timeline).daemon.includes(true) && <DaemonSwitch />}
      {entries.map(({ workload, name }) => (
        <li key={workload}>
          <button
            type="button"
            aria-pressed={name === kept}
            onPointerEnter={() => setPointed(name)}
            onPointerLeave={() => setPointed(undefined)}
            onClick={() => setKept(name === kept ? undefined : name)}
          >
            <WorkloadMark timeline={timeline} workload={workload} />
            {name}
          </button>
        </li>
      ))}
      {unlisted > 0 && <li className="muted">and {plural(unlisted, "more workload")}</li>}
    </ul>
  );
}
