import type { ReactNode } from "react";
import { describeMachine, machineLine } from "../../grid/machine-line.ts";
import { ensure } from "../../model/collections.ts";
import { shortNodeName } from "../../model/short-names.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useRun } from "../../store/run.ts";

const machines = new WeakMap<Timeline, Map<string, string>>();

/** Its pool, instance type and spot; empty for a node that has none. */
export function useMachine(name: string): string {
  return useRun(({ timeline }) => {
    if (!timeline) return "";
    const describeAll = (): Map<string, string> =>
      new Map(timeline.nodes.map((node) => [node.name, describeMachine(machineLine(timeline, node))]));
    return ensure(machines, timeline, describeAll).get(name) ?? "";
  });
}

/** The part of a node's name that differs, as on its card. */
export function NodeName({ name, withMachine }: { name: string; withMachine?: boolean }): ReactNode {
  const short = useRun(({ timeline }) => (timeline ? shortNodeName(timeline, name) : name));
  const machine = useMachine(name);
  return (
    <span title={[name, machine].filter(Boolean).join("\n")}>
      {short}
      {withMachine && machine && <small className="why-machine"> {machine}</small>}
    </span>
  );
}
