import { bareName } from "./phrase.ts";

/** Why a pod that has a node does not start: it stays in ContainerCreating. */
export type VolumeWait =
  /** The volume attaches to one node at a time, and `holder` keeps it on another. */
  | { kind: "multi-attach"; claim: string; node: string; holder: string; nodeIsDown: boolean }
  /** The claim waits for the scheduler to choose a node, and `nodeName` goes round the scheduler. */
  | { kind: "never-scheduled"; claim: string };

/** As a clause that follows the pod's name. */
export function describeVolumeWait(wait: VolumeWait): string {
  if (wait.kind === "never-scheduled")
    return `never starts: its claim ${wait.claim} is WaitForFirstConsumer, and nodeName skips the scheduler that would bind it`;
  const where = wait.nodeIsDown ? `${wait.node}, which is down` : wait.node;
  return `cannot start (Multi-Attach error): ${bareName(wait.holder)} keeps the ReadWriteOnce volume ${wait.claim} on ${where}`;
}
