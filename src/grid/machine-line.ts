// What a card says of the machine under its node.
import { formatPrice } from "../model/cost.ts";
import { machineOf } from "../model/machine.ts";
import { shortNodeName } from "../model/short-names.ts";
import type { NodeState, Timeline } from "../model/timeline.ts";
import { clip, textWidth } from "./text.ts";

export interface MachineLine {
  /** Empty if the node's short name begins with it. */
  pool: string;
  instanceType: string;
  spot: boolean;
  /** Empty if it has none. */
  price: string;
}

export function machineLine(timeline: Timeline, node: NodeState): MachineLine | undefined {
  const { pool, instanceType, spot } = machineOf(node.labels);
  const named = node.pool ?? pool ?? "";
  const isSaid = shortNodeName(timeline, node.name).startsWith(named);
  const line = {
    pool: isSaid ? "" : named,
    instanceType: instanceType ?? "",
    spot,
    price: node.price === undefined ? "" : formatPrice(node.price),
  };
  return line.pool || line.instanceType || spot ? line : undefined;
}

/** "general · m6i.xlarge · spot · $0.08/h". */
export function describeMachine(line: MachineLine | undefined): string {
  return [line?.pool, line?.instanceType, line?.spot && "spot", line?.price].filter(Boolean).join(" · ");
}

/** The pool gives way before the instance type does. */
export function fitMachine({ pool, instanceType }: MachineLine, width: number, fontSize: number): string {
  const tail = instanceType && ` · ${instanceType}`;
  const head = clip(pool, width - textWidth(tail, fontSize), fontSize);
  return head && (head === pool || head.length > 3) ? head + tail : clip(instanceType || pool, width, fontSize);
}
