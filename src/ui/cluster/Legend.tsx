import { type ReactNode, useEffect, useMemo, useState } from "react";
import { legendOf } from "../../grid/legend.ts";
import { plural } from "../../model/phrase.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useLooking } from "./state.ts";
import { WorkloadMark } from "./WorkloadMark.tsx";

/** Pointing at a workload lights its pods, and a click keeps them lit. */
export function Legend({ timeline }: { timeline: Timeline }): ReactNode {
  const entries = useMemo(() => legendOf(timeline), [timeline]);
  const [pointed, setPointed] = useState<string>();
  const [kept, setKept] = useState<string>();
  const lit = entries.find(({ name }) => name === (pointed ?? kept))?.workload;
  const unlisted = timeline.workloads.length - entries.length;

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
