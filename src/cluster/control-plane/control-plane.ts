import { type KubeObject, keyOf, namespaceOf, ofKind, specOf } from "../../model/objects.ts";
import { DEFAULT_VERSION, type SchedulerVersion } from "../../model/releases.ts";
import { type ReplicaRange, replicaRangesOf } from "../../model/replica-range.ts";
import type { ScenarioSpec } from "../../model/scenario.ts";
import { equalTo } from "../../model/selector.ts";
import type { PodInfo } from "../../scheduler/node.ts";
import { profilesOf } from "../../scheduler/profile.ts";
import { inNamespace } from "../../scheduler/query.ts";
import { RELEASES, type Release, schedulerWith } from "../../scheduler/releases.ts";
import { Admission } from "../admission/admission.ts";
import type { Budget } from "../state/budgets.ts";
import { Cluster } from "../state/cluster.ts";
import { startingNodes } from "../state/make-nodes.ts";
import type { ControlPlaneOptions } from "./options.ts";
import { Queue } from "./scheduling-queue.ts";
import { withUserPlugins } from "./user-plugins.ts";

/** The parts of Kubernetes that controllers and steps act through. */
export interface ControlPlane {
  objects: readonly KubeObject[];
  scenario: ScenarioSpec;
  version: SchedulerVersion;
  release: Release;
  /** Their names. */
  userPlugins: readonly string[];
  cluster: Cluster;
  admission: Admission;
  queue: Queue;
  /** By `namespace/name`. */
  statefulSets: ReadonlySet<string>;
  /** By `Kind/namespace/name`. */
  replicaRanges: ReadonlyMap<string, ReplicaRange | undefined>;
}

/** With the nodes and everything else that is not a pod or a workload. */
export function startControlPlane(
  objects: readonly KubeObject[],
  { plugins = [], traits }: ControlPlaneOptions = {},
): ControlPlane {
  const scenario = specOf(objects);
  const version = scenario.scheduler ?? DEFAULT_VERSION;
  const release = traits ? schedulerWith(traits) : RELEASES[version];
  const cluster = new Cluster(objects);
  const { snapshot, undo } = cluster;
  for (const node of startingNodes(objects)) cluster.listNode(node);
  for (const service of ofKind(objects, "Service")) {
    const selector = equalTo(service.spec?.selector);
    if (selector.length > 0) snapshot.services.add({ selector, query: inNamespace(namespaceOf(service), selector) });
  }

  // Unlike eviction, preemption overlooks budgets with an empty selector, and pods without labels.
  const budgetsOf = (pod: PodInfo): Budget[] =>
    cluster.budgets.of(pod).filter(({ selectsAll }) => !selectsAll && Object.keys(pod.template.labels).length > 0);
  const builtIn = profilesOf(release, ofKind(objects, "KubeSchedulerConfiguration")[0]);
  const profiles = plugins.length > 0 ? withUserPlugins(builtIn, plugins, objects) : builtIn;
  const queue = new Queue(cluster, { snapshot, profiles: undo.skip(profiles), budgetsOf });
  const admission = new Admission(objects, version, release.traits);
  for (const fixed of [release.traits, admission.known, ...admission.namespaces.values()]) undo.skip(fixed);
  return {
    objects: undo.skip(objects),
    scenario: undo.skip(scenario),
    version,
    release: undo.skip(release),
    userPlugins: plugins.map(({ name }) => name),
    cluster,
    queue,
    statefulSets: undo.skip(new Set(ofKind(objects, "StatefulSet").map(keyOf))),
    replicaRanges: undo.skip(replicaRangesOf(objects)),
    admission,
  };
}
