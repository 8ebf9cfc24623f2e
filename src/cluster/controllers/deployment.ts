// Follows pkg/controller/deployment/deployment_controller.go, sync.go and recreate.go.
import { groupBy } from "../../model/collections.ts";
import type { Pod as PodObject } from "../../model/objects.ts";
import { provenanceOf } from "../../model/provenance.ts";
import { equalTo, type Selector, selectorOf } from "../../model/selector.ts";
import type { Stuck } from "../../model/timeline.ts";
import { POD_TEMPLATE_HASH } from "../../model/well-known.ts";
import type { Deployment, ReplicaSet } from "../../model/workloads.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { ClusterPod, Work } from "../state/pods-and-nodes.ts";
import { ActivePods } from "./active-pods.ts";
import { keptFromStable, shiftOnce } from "./argo-rollout.ts";
import { Controller, type Definition, keyOfOwner, type Revision, recordOf } from "./controller.ts";
import { isCurrent, revisionOf, withLabels } from "./revision.ts";
import { allowancesOf, rollOnce, scaleInProportion, totalOf } from "./rolling-update.ts";
import { stuckDeployment } from "./stuck.ts";

/** A ReplicaSet that is listed, or that listed pods name as their owner. */
export interface FoundReplicaSet {
  definition: Definition<ReplicaSet>;
  pods: PodObject[];
}

interface OwnedSet extends Revision {
  replicas: number;
  /** The ReplicaSet's, if it was found; else the Deployment's with the hash. */
  selector: Selector;
  /** That of the version that was running when this one came. */
  stableHash?: string;
  /** Admission refused its last pod, so it will not catch up by itself. */
  isRefused?: boolean;
}

export class DeploymentController extends Controller {
  private definition: Definition<Deployment>;
  private replicas = 0;
  private readonly setsFound: readonly OwnedSet[];
  /** Oldest first. */
  private sets: OwnedSet[] = [];
  private latest!: OwnedSet;
  /** An inferred Deployment's strategy is a guess, so its ReplicaSets stay as found until a step acts on it. */
  private asFound = false;
  private tracked: ActivePods | undefined = undefined;
  private readonly hashLabel: string;

  /** `found` is oldest first. */
  constructor(plane: ControlPlane, definition: Definition<Deployment>, found: readonly FoundReplicaSet[]) {
    super(plane, recordOf(definition));
    const { undo } = plane.cluster;
    this.definition = definition;
    this.hashLabel = provenanceOf(definition.object).standsFor?.row.revisionLabel ?? POD_TEMPLATE_HASH;
    const sets = found.map(({ definition, pods }, i): OwnedSet => {
      const { replicas = 1, selector, template } = definition.object.spec;
      const hash = template.metadata?.labels?.[this.hashLabel] ?? "";
      const set = { ...revisionOf(definition, i + 1), hash, written: false, replicas, selector: selectorOf(selector) };
      if (set.selector) undo.skip(set.selector);
      for (const pod of pods) this.adopt(pod, set.number, { kind: "ReplicaSet", selector: set.selector });
      return set;
    });
    this.setsFound = undo.skip(sets);
    this.startFrom(definition);
  }

  /** Only before the first placement. It keeps the pods that were found, and nothing of an earlier definition. */
  startFrom(definition: Definition<Deployment>): void {
    const { isAsFound = false } = provenanceOf(definition.object);
    this.definition = definition;
    this.asFound = !definition.source || (isAsFound && this.setsFound.length > 0);
    this.rolling = false;
    this.sets = this.setsFound.map((set) => ({ ...set }));
    this.replicas = definition.object.spec.replicas ?? (totalOf(this.sets) || 1);
    this.latest = this.setFor(definition);
    const [only, ...others] = this.activeSets();
    if (only && others.length === 0) only.replicas = this.replicas;
  }

  desired(): number {
    return this.replicas;
  }

  override scale(replicas: number): void {
    const maxOf = (count: number): number =>
      count === 0 ? 0 : count + allowancesOf(this.definition.object, count).surge;
    const active = this.activeSets();
    if (active.length > 1) scaleInProportion(active, maxOf(this.replicas), maxOf(replicas));
    else (active[0] ?? this.latest).replicas = replicas;
    this.replicas = replicas;
    this.asFound = false;
  }

  override restart(): void {
    this.latest = this.addSet(this.definition);
    this.asFound = false;
  }

  override apply(definition: Definition<Deployment>): void {
    const { replicas = this.replicas } = definition.object.spec;
    this.definition = definition;
    this.latest = this.setFor(definition);
    this.asFound = false;
    if (replicas !== this.replicas) this.scale(replicas);
  }

  override stuck(): Stuck | undefined {
    if (!this.rolling || this.asFound) return undefined;
    const pods = groupBy(this.pods, ({ revision }) => revision === this.latest.number);
    const stuck = stuckDeployment(this.definition, this.replicas, pods.get(true) ?? [], pods.get(false) ?? []);
    return stuck && { ...stuck, subject: this.key };
  }

  podChanged(pod: ClusterPod): void {
    if (this.tracked?.isCurrent()) this.tracked.update(pod);
    else this.tracked = undefined;
  }

  *sync(): Work {
    const { cluster } = this.plane;
    const counts = this.sets.map(({ number }) => this.active().activeIn(number));
    // Like the real one, it judges a rollout only by ReplicaSets that have the pods they were told to.
    const caughtUp = this.sets.every((set, i) => {
      const missing = set.replicas - counts[i]!;
      return missing === 0 || (missing > 0 && set.isRefused);
    });
    if (!caughtUp || this.plan(({ number }) => this.active().availableIn(number))) cluster.stale.add(this);
    for (const [i, set] of this.sets.entries()) {
      const cause = set === this.latest ? "scaled-down" : "replaced";
      for (const pod of this.active().firstToGo(set.number, counts[i]! - set.replicas))
        yield cluster.deletePod(pod, cause);
    }
    this.refusal = undefined;
    for (const [i, set] of this.sets.entries()) {
      set.isRefused = false;
      for (let count = counts[i]!; count < set.replicas && !set.isRefused; count++) yield this.create(set);
    }
  }

  private active(): ActivePods {
    if (!this.tracked?.isCurrent()) this.tracked = new ActivePods(this, this.plane.cluster);
    return this.tracked;
  }

  /** Resizes the ReplicaSets for the next move of a rollout. False if there is none to make. */
  private plan(availableIn: (set: OwnedSet) => number): boolean {
    const {
      latest,
      replicas,
      definition: { object },
    } = this;
    const old = this.activeSets().filter((set) => set !== latest);
    if (old.length > 0 || object.spec.paused) this.rolling = latest.replicas !== replicas || old.length > 0;
    else if (availableIn(latest) >= replicas) this.rolling = false;
    if (this.asFound || object.spec.paused) return false;
    const shares = provenanceOf(object).rollout?.shares;
    if (shares) return shiftOnce(latest, old, replicas, shares, availableIn);
    if (object.spec.strategy?.type !== "Recreate")
      return rollOnce(latest, old, replicas, allowancesOf(object, replicas), availableIn);
    for (const set of old) set.replicas = 0;
    if (old.length > 0) return true;
    if (latest.replicas === replicas || [...this.pods].some(({ revision }) => revision !== latest.number)) return false;
    latest.replicas = replicas;
    return true;
  }

  private activeSets(): OwnedSet[] {
    return this.sets.filter(({ replicas }) => replicas > 0);
  }

  /** The ReplicaSet that has the workload's template, made if there is none. */
  private setFor(definition: Definition<Deployment>): OwnedSet {
    // Sets that differ only in what scheduling does not read look alike, so one in use comes first.
    const candidates = [...this.sets, ...this.activeSets()];
    const set = candidates.findLast((candidate) => isCurrent(definition, candidate, this.plane.admission));
    if (!set) return this.addSet(definition);
    if (definition.source)
      Object.assign(set, {
        written: true,
        template: definition.object.spec.template,
        podSpec: definition.podSpec,
        compiled: undefined,
      });
    return set;
  }

  private addSet(definition: Definition<Deployment>): OwnedSet {
    const revision = revisionOf(definition, this.sets.length + 1);
    const selector = [
      ...(selectorOf(definition.object.spec.selector) ?? []),
      ...equalTo({ [this.hashLabel]: revision.hash }),
    ];
    const set = { replicas: 0, selector, stableHash: this.activeSets()[0]?.hash, ...revision };
    this.sets.push(set);
    return set;
  }

  private create(set: OwnedSet): void {
    const { template, hash, podSpec, selector } = set;
    const owner = { kind: "ReplicaSet", selector } as const;
    const apart = provenanceOf(this.definition.object).rollout?.apartFromStable;
    const stable = apart && set.stableHash;
    set.compiled ??= this.plane.admission.once(template, `${this.key} ${hash} ${stable} ${keyOfOwner(owner)}`, () => {
      const labelled = hash ? withLabels(template, { [this.hashLabel]: hash }) : template;
      return this.compile(stable ? keptFromStable(labelled, stable, apart.weight) : labelled, podSpec, owner);
    });
    set.isRefused = !this.spawn(set.compiled, set);
  }
}
