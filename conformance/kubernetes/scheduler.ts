import type { Scores } from "../recording.ts";
import { type ControlPlane, writeInto } from "./control-plane.ts";
import { Program } from "./program.ts";

export interface SchedulerSettings {
  /** Fields of a KubeSchedulerConfiguration. */
  configuration?: object;
  requestsPerSecond?: number;
  flags: readonly string[];
  onLogLine?: (line: string) => void;
}

export function startScheduler({ folder, kubeconfig }: ControlPlane, settings: SchedulerSettings): Program {
  const { configuration, requestsPerSecond = 10_000, flags, onLogLine } = settings;
  const complete = {
    apiVersion: "kubescheduler.config.k8s.io/v1",
    kind: "KubeSchedulerConfiguration",
    ...configuration,
    leaderElection: { leaderElect: false },
    clientConnection: { qps: requestsPerSecond, burst: Math.max(60, requestsPerSecond), kubeconfig },
  };
  const path = writeInto(folder, "scheduler.json", JSON.stringify(complete));
  return new Program("kube-scheduler", [`--config=${path}`, ...flags], onLogLine);
}

/** The scheduler publishes its scores only in its log. A release that rewords these lines needs them changed here. */
export class SchedulerLog {
  static readonly FLAGS = ["--secure-port=0", "-v=3", "--vmodule=schedule_one=10"];

  ready = false;
  /** All by the pod's `namespace/name`. */
  readonly scores = new Map<string, Scores>();
  readonly bound = new Set<string>();
  readonly preempted = new Set<string>();
  /** From 1.33 the victims are deleted in the background. Before, they are gone when the node is nominated. */
  readonly preemptsLater: boolean;

  constructor(version: string) {
    this.preemptsLater = Number(version.split(".")[1]) >= 33;
  }

  readonly read = (line: string): void => {
    const field = (name: string): string => line.match(new RegExp(` ${name}="([^"]*)"`))?.[1] ?? "";
    if (line.includes('"Handlers synced"')) this.ready = true;
    else if (line.includes('"Successfully bound pod to node"')) this.bound.add(field("pod"));
    else if (line.includes('"Async Preemption finished completely"')) this.preempted.add(field("preemptor"));
    else if (line.includes('"Plugin scored node for pod"')) {
      this.#scoresOf(field("pod"), field("node"))[field("plugin")] = Number(line.match(/ score=(-?\d+)/)?.[1]);
    } else if (line.includes(`"Calculated node's final score for pod"`)) {
      // The only trace of a feasible node when every score plugin is skipped.
      this.#scoresOf(field("pod"), field("node"));
    }
  };

  #scoresOf(pod: string, node: string): Record<string, number> {
    const byNode = this.scores.get(pod) ?? {};
    this.scores.set(pod, byNode);
    byNode[node] ??= {};
    return byNode[node];
  }
}
