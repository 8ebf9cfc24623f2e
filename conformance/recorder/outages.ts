// The steps that take time. The real node controller runs with every duration, and every rate, scaled alike.
import { parseDuration } from "../../src/model/duration.ts";
import type { Node } from "../../src/model/objects.ts";
import type { NodeOrZone, Step } from "../../src/model/scenario.ts";
import { ZONE } from "../../src/model/well-known.ts";
import type { Client } from "../kubernetes/client.ts";
import { workFor } from "./kubelet.ts";

/** Simulated seconds to a real one. A scenario's own `tolerationSeconds` are not scaled, so it should have none. */
const SPEED = 10;
/** Enough for the grace period, the default toleration and a few nodes' turns. */
const EVICTION_SECONDS = 400;

export const FAST_TOLERATIONS = ["unreachable", "not-ready"].map(
  (taint) => `--default-${taint}-toleration-seconds=${300 / SPEED}`,
);

export const FAST_NODE_CONTROLLER = [
  `--node-monitor-grace-period=${50 / SPEED}s`,
  `--node-monitor-period=${5 / SPEED}s`,
  // A stopped limiter gives its rate as 1, so the controller would see no change in going back to exactly that.
  `--node-eviction-rate=${0.1 * SPEED + 0.001}`,
  `--secondary-node-eviction-rate=${0.01 * SPEED}`,
];

/** The pod collector runs every 20 seconds, which no flag changes. */
export const POD_COLLECTOR_MS = 21_000;

function namesAt({ node, zone }: NodeOrZone, nodes: readonly Node[]): string[] {
  return node
    ? [node]
    : nodes.filter(({ metadata }) => metadata.labels?.[ZONE] === zone).map(({ metadata }) => metadata.name);
}

/** False for any other step. `down` holds the nodes whose kubelets are silent. */
export async function playOutage(
  [step, next]: readonly Step[],
  nodes: readonly Node[],
  client: Client,
  down: Set<string>,
): Promise<boolean> {
  const pass = (seconds: number): Promise<void> => workFor((seconds * 1000) / SPEED, client, down);
  if (step && "wait" in step) await pass(parseDuration(step.wait));
  else if (step && "recover" in step) for (const name of namesAt(step.recover, nodes)) down.delete(name);
  else if (step && "fail" in step) {
    for (const name of namesAt(step.fail, nodes)) down.add(name);
    if (!(next && "wait" in next)) await pass(EVICTION_SECONDS);
  } else return false;
  return true;
}
