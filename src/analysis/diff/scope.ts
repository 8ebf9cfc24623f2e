// What a change can touch. On a large cluster nothing else is tried.
import type { LiveCluster } from "../../cluster/live-cluster.ts";
import type { Owner } from "../../cluster/state/pods-and-nodes.ts";
import { idOf } from "../../model/field.ts";
import { KINDS } from "../../model/kinds.ts";
import { isWorkload, type KubeObject, keyOf, kindOf, namespaceOf, ofKind } from "../../model/objects.ts";
import type { Resource } from "../../model/resource.ts";
import { workloadKey } from "../run/placement.ts";
import type { Trial } from "../safety/trials.ts";
import type { ManifestChange } from "./change.ts";

/** Up to this many pods, every trial is played. */
const SMALL = 300;
/** These say nothing of pods that run already. */
const INERT: readonly string[] = ["Namespace", "PriorityClass", "RuntimeClass", "StorageClass", "Scenario"];

export class Scope {
  /** The workloads in either side's files, as `namespace/name`. */
  readonly own: ReadonlySet<string>;
  /** Other workloads, and nodes, that have been tried on any side. Later sides try them too. */
  private readonly workloads = new Set<string>();
  private readonly nodes = new Set<string>();
  private readonly changed: ReadonlySet<string>;
  /** Where a budget, a quota or the like has changed. */
  private readonly policed: ReadonlySet<string>;
  private readonly isClusterWide: boolean;

  constructor({ before, after, written, removed }: ManifestChange) {
    const makesPods = (object: KubeObject): object is KubeObject & Resource<string> =>
      isWorkload(object) || object.kind === "Pod";
    const inText = [before, after].flatMap(({ objects, isInText }) =>
      objects.filter((object) => isInText(idOf(object))),
    );
    const policies = [...written, ...removed].filter((object) => !makesPods(object));
    const isNamespaced = (object: KubeObject): object is KubeObject & Resource<string> =>
      KINDS[kindOf(object)].scope === "namespace";
    this.own = new Set(inText.filter(makesPods).map(keyOf));
    this.changed = new Set([...written, ...removed].filter(makesPods).map(keyOf));
    const namespaces = ofKind(policies, "Namespace").map(({ metadata }) => metadata.name);
    this.policed = new Set([...namespaces, ...policies.filter(isNamespaced).map(namespaceOf)]);
    this.isClusterWide = policies.some((object) => !isNamespaced(object) && !INERT.includes(object.kind));
  }

  isChanged(workload: string): boolean {
    return this.changed.has(workload);
  }

  /** Others' trials are played with the first seed alone, since their pods are where they are with any. */
  choose(planned: readonly Trial[], { plane: { cluster } }: LiveCluster, isFirstSeed: boolean): Trial[] {
    if (cluster.podsByKey.size <= SMALL || (this.isClusterWide && isFirstSeed)) return [...planned];
    const keyAt = (owner: Owner): string => workloadKey(owner.record);
    const own = new Set(cluster.owners.filter((owner) => this.own.has(keyAt(owner))));
    const nodesOf = (owners: Iterable<Owner>) =>
      [...owners].flatMap(({ pods }) => [...pods].flatMap(({ node }) => node ?? []));
    const nodes = new Set(nodesOf(own).map(({ state }) => state.name));
    if (isFirstSeed) {
      const policed = cluster.owners.filter(({ record }) => this.policed.has(record.namespace));
      const changed = [...own].filter((owner) => this.changed.has(keyAt(owner)));
      // Those that share a node have lost room there, and those that share a namespace may select its pods.
      const namespaces = new Set([...this.changed].map((key) => key.split("/")[0]));
      const neighbours = [
        ...nodesOf(changed).flatMap(({ pods }) => pods.map(({ owner }) => owner)),
        ...cluster.owners.filter(({ record }) => namespaces.has(record.namespace)),
      ];
      for (const owner of [...policed, ...neighbours])
        if (owner.record.kind !== "DaemonSet") this.workloads.add(keyAt(owner));
      for (const { state } of nodesOf(policed)) this.nodes.add(state.name);
    }
    const isTried = (node: string | undefined): boolean =>
      node !== undefined && (nodes.has(node) || (isFirstSeed && this.nodes.has(node)));
    const chosen = planned.filter(({ step, workloads: [index] }) => {
      if ("drain" in step) return isTried(step.drain.node);
      if ("fail" in step) return nodes.has(step.fail.node ?? "");
      const owner = cluster.owners[index!]!;
      return "restart" in step && (own.has(owner) || (isFirstSeed && this.workloads.has(keyAt(owner))));
    });
    for (const node of nodes) this.nodes.add(node);
    return chosen;
  }
}
