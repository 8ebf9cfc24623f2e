// Runs one version of a text after another over an imported cluster, without putting its pods on their nodes each time.
import { idOf } from "../model/field.ts";
import { hasKind, isWorkload, type KubeObject } from "../model/objects.ts";
import { provenanceOf } from "../model/provenance.ts";
import type { Task } from "../model/task.ts";
import type { Deployment, Workload } from "../model/workloads.ts";
import type { SimulationOptions } from "./control-plane/options.ts";
import { familiesOf } from "./controllers/owners.ts";
import type { LiveCluster } from "./live-cluster.ts";
import type { Simulation } from "./results/simulation.ts";
import { Refusal } from "./state/refusal.ts";
import { simulateObjects, startCluster } from "./whole-engine.ts";

export interface LentRun {
  simulation: Simulation;
  /** Lets the next run have the cluster. Nothing of the simulation may be read after that. */
  release(): void;
}

type RunOptions = Pick<SimulationOptions, "seed"> & { withFindings?: boolean };

interface Started {
  cluster: LiveCluster;
  /** What it was started from. */
  objects: readonly KubeObject[];
  runs: number;
}

/** The workloads that have never been in a cluster, have no pod listed, and come after every other workload and pod. */
function newWorkloads(objects: readonly KubeObject[]): Workload[] {
  const families = familiesOf(objects);
  function isNew(object: KubeObject): boolean {
    if (!isWorkload(object) || object.metadata.creationTimestamp) return false;
    const { listed, pods, children, succeeded } = families.of(object)!;
    return listed === object && pods.length + children.length + succeeded === 0;
  }
  const last = objects.findLastIndex((object) => (object.kind === "Pod" || isWorkload(object)) && !isNew(object));
  return objects.slice(last + 1).filter(isWorkload);
}

/** The dump's objects are the very same each time. The text's are read anew. */
function isUnchanged(before: KubeObject, after: KubeObject): boolean {
  const textOf = (object: KubeObject): string => JSON.stringify([object, provenanceOf(object)]);
  return before === after || textOf(before) === textOf(after);
}

/** All that a cluster's start reads of a Deployment, besides what `startFrom` does. */
function identityOf(deployment: Deployment): string {
  return JSON.stringify([idOf(deployment), deployment.metadata.creationTimestamp, provenanceOf(deployment).standsFor]);
}

/** Undefined if anything else differs. The other kinds sort their listed pods by their template. */
function changedDeployments(
  { objects: before, cluster }: Started,
  after: readonly KubeObject[],
): Deployment[] | undefined {
  if (before.length !== after.length) return undefined;
  const changed: Deployment[] = [];
  for (const [index, object] of after.entries()) {
    const old = before[index]!;
    if (isUnchanged(old, object)) continue;
    if (!hasKind(old, "Deployment") || !hasKind(object, "Deployment") || identityOf(old) !== identityOf(object))
      return undefined;
    changed.push(object);
  }
  // What admission said of the old version would outlive it.
  const warned = new Set(Array.from(cluster.plane.admission.findings.values(), ({ field }) => field?.object));
  return changed.some((deployment) => warned.has(idOf(deployment))) ? undefined : changed;
}

/** Keeps the cluster of the last run that was released, for a text that differs in Deployments and new workloads. */
export class SpareCluster {
  private spare: Started | undefined;

  /** Gives what `simulateObjects` would. */
  *run(objects: readonly KubeObject[], options: RunOptions = {}): Task<LentRun> {
    try {
      return yield* this.runInBranch(objects, options);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { simulation: yield* simulateObjects(objects, options), release: () => {} };
    }
  }

  private *runInBranch(objects: readonly KubeObject[], options: RunOptions): Task<LentRun> {
    const added = newWorkloads(objects);
    const leftOut = new Set<KubeObject>(added);
    const { started, changed } = this.take(objects.filter((object) => !leftOut.has(object)));
    const { cluster } = started;
    const goBack = cluster.openBranch();
    const release = (): void => {
      goBack();
      this.spare = started;
    };
    let simulation: Simulation | undefined;
    try {
      cluster.edit(objects, { added, changed });
      yield* cluster.playScenario(options);
      simulation = cluster.simulation(options);
      return { simulation, release };
    } finally {
      // The next key often cuts a run short.
      if (!simulation) release();
    }
  }

  private take(objects: readonly KubeObject[]): { started: Started; changed: Deployment[] } {
    const changed = this.spare && changedDeployments(this.spare, objects);
    if (!changed) this.spare = undefined;
    const started = this.spare ?? { cluster: startCluster(objects), objects, runs: 0 };
    this.spare = undefined;
    if (++started.runs === 2) started.cluster.prepareForManyRuns();
    return { started, changed: changed ?? [] };
  }
}
