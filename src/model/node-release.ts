// Which release a cluster runs, by what its nodes report.
import { type KubeObject, type Node, ofKind } from "./objects.ts";
import { KUBERNETES_RELEASES, minorOf, type SchedulerVersion } from "./releases.ts";

export interface NodesRelease {
  /** The newest minor of any kubelet. None is newer than the control plane, so that is at least this. */
  minor: string;
  /** The same, or the nearest that there is. */
  release: SchedulerVersion;
  /** Some kubelets are older, as they are during an upgrade. */
  mixed: boolean;
  /** The first that runs `minor`. */
  node: Node;
}

function rankOf(minor: string): number {
  const [major = 0, rest = 0] = minor.split(".").map(Number);
  return major * 1000 + rest;
}

export function releaseOfNodes(objects: readonly KubeObject[]): NodesRelease | undefined {
  const byMinor = new Map<string, Node>();
  for (const node of ofKind(objects, "Node")) {
    const minor = minorOf(node.status?.nodeInfo?.kubeletVersion ?? "");
    if (minor && !byMinor.has(minor)) byMinor.set(minor, node);
  }
  const [newest] = [...byMinor].sort(([a], [b]) => rankOf(b) - rankOf(a));
  if (!newest) return undefined;
  const [minor, node] = newest;
  const nearest =
    KUBERNETES_RELEASES.find(({ version }) => version === minor) ??
    KUBERNETES_RELEASES.find(({ version, traits }) => traits.schedulingFramework && rankOf(version) > rankOf(minor)) ??
    KUBERNETES_RELEASES.at(-1)!;
  return { minor, release: nearest.version, mixed: byMinor.size > 1, node };
}

/** The start of a sentence. */
export function nodesRunWords({ minor, mixed }: NodesRelease): string {
  return `The ${mixed ? "newest " : ""}nodes run Kubernetes ${minor}`;
}
