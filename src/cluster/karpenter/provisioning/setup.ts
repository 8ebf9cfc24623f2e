// What stays the same from round to round: the flags, the pools and the cloud.
import { ensure } from "../../../model/collections.ts";
import type { KarpenterFlags, KarpenterNodePool } from "../../../model/karpenter.ts";
import type { PodTemplate } from "../../../scheduler/pod.ts";
import { DaemonSetController } from "../../controllers/daemon-set.ts";
import type { Owner } from "../../state/pods-and-nodes.ts";
import type { Catalog } from "../cloud/catalog.ts";
import { narrowed } from "../requirements.ts";
import { needsReader, type PodNeeds } from "./pod-needs.ts";
import { type Daemon, PoolTemplate } from "./pool-template.ts";

/** Whether Karpenter launches nodes from it for Pending pods. */
export function provisionsFrom({ metadata, spec, status }: KarpenterNodePool): boolean {
  const ready = status?.conditions?.find(({ type }) => type === "Ready")?.status ?? "True";
  return spec.replicas === undefined && ready === "True" && !metadata.deletionTimestamp;
}

function byWeight(a: KarpenterNodePool, b: KarpenterNodePool): number {
  return (b.spec.weight ?? 0) - (a.spec.weight ?? 0) || (a.metadata.name < b.metadata.name ? 1 : -1);
}

/** The pools as they stand under one set of DaemonSets. */
export class Pools {
  readonly daemons: readonly Daemon[];
  /** In the order in which they are tried. */
  readonly templates: readonly PoolTemplate[];
  private readonly catalog: Catalog;
  private readonly domains = new Map<string, Map<string, Set<PoolTemplate>>>();

  constructor({ objects, catalog, strictMinValues }: Setup, daemons: readonly Daemon[]) {
    this.daemons = daemons;
    this.catalog = catalog;
    this.templates = [...objects.values()]
      .filter(provisionsFrom)
      .sort(byWeight)
      .map((object) => new PoolTemplate(object, catalog, daemons, strictMinValues));
  }

  /** The values that a new node could have for the key, each with the pools that could give it. */
  domainsOf(key: string): ReadonlyMap<string, ReadonlySet<PoolTemplate>> {
    return ensure(this.domains, key, () => {
      const domains = new Map<string, Set<PoolTemplate>>();
      for (const pool of this.templates) {
        const own = pool.written.get(key);
        const withTypes = this.catalog.types.map(({ requirements }) => {
          const offered = requirements.get(key);
          return offered ? narrowed(pool.written, [offered]).get(key) : own;
        });
        for (const set of new Set(own?.complement ? withTypes : [own, ...withTypes]))
          for (const value of set?.values ?? []) ensure(domains, value, () => new Set()).add(pool);
      }
      return domains;
    });
  }
}

export class Setup {
  /** By name. */
  readonly objects: ReadonlyMap<string, KarpenterNodePool>;
  readonly catalog: Catalog;
  readonly strictMinValues: boolean;
  readonly spotToSpot: boolean;
  readonly needsOf: (template: PodTemplate) => PodNeeds;
  private readonly flags: KarpenterFlags;
  private readonly known: { pools?: Pools; outages: Map<string, Setup> } = { outages: new Map() };

  constructor(objects: readonly KarpenterNodePool[], catalog: Catalog, flags: KarpenterFlags = {}) {
    this.objects = new Map(objects.map((object) => [object.metadata.name, object]));
    this.catalog = catalog;
    this.flags = flags;
    this.strictMinValues = flags.minValuesPolicy !== "BestEffort";
    this.spotToSpot = /(^|,)\s*SpotToSpotConsolidation\s*=\s*(true|True|TRUE|[1tT])\s*(,|$)/.test(
      flags.featureGates ?? "",
    );
    const taints = objects.filter(provisionsFrom).flatMap(({ spec }) => spec.template.spec.taints ?? []);
    this.needsOf = needsReader({
      ignoresPreferences: flags.preferencePolicy === "Ignore",
      relaxesTaints: taints.some(({ effect }) => effect === "PreferNoSchedule"),
    });
  }

  /** While nothing can be launched in those zones. */
  without(zones: ReadonlySet<string>): Setup {
    if (zones.size === 0) return this;
    return ensure(
      this.known.outages,
      [...zones].join(),
      () => new Setup([...this.objects.values()], this.catalog.without(zones), this.flags),
    );
  }

  ignoringPreferences(): Setup {
    return new Setup([...this.objects.values()], this.catalog, { ...this.flags, preferencePolicy: "Ignore" });
  }

  poolsUnder(nodeWatchers: readonly Owner[]): Pools {
    const daemons = nodeWatchers.flatMap((owner) =>
      owner instanceof DaemonSetController ? { owner, needs: this.needsOf(owner.template()) } : [],
    );
    const before = this.known.pools?.daemons;
    const isSame = ({ owner, needs }: Daemon, i: number): boolean =>
      before?.[i]?.owner === owner && before[i].needs === needs;
    if (!this.known.pools || before?.length !== daemons.length || !daemons.every(isSame))
      this.known.pools = new Pools(this, daemons);
    return this.known.pools;
  }
}
