// Which pods may be evicted at all (pkg/framework/plugins/defaultevictor).
import { DESCHEDULER_PREFIX, type DeschedulerArgs, type Protection } from "../../model/descheduler.ts";
import { parseDuration } from "../../model/duration.ts";
import { keyOf, ofKind } from "../../model/objects.ts";
import { amountsOf } from "../../model/quantity.ts";
import { matches, selectorOf } from "../../model/selector.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import { isMirror } from "../state/eviction.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";
import type { Pass } from "./pass.ts";

const SYSTEM_CRITICAL = 2_000_000_000;

function prefersNoEviction({ template }: ClusterPod): boolean {
  return `${DESCHEDULER_PREFIX}prefer-no-eviction` in template.annotations;
}

export function isOwned({ owner }: ClusterPod): boolean {
  return owner.record.kind !== "Pod";
}

/** 0 for BestEffort, 1 for Burstable, 2 for Guaranteed. */
function qualityOf({ template: { spec } }: ClusterPod): number {
  const pairs = [...spec.containers, ...(spec.initContainers ?? [])].flatMap(({ resources }) => {
    const [requests, limits] = [amountsOf(resources?.requests), amountsOf(resources?.limits)];
    return ["cpu", "memory"].map((name) => ({ request: requests.get(name) ?? 0, limit: limits.get(name) ?? 0 }));
  });
  if (pairs.every(({ request, limit }) => request + limit === 0)) return 0;
  return pairs.every(({ request, limit }) => limit > 0 && request === limit) ? 2 : 1;
}

export function inEvictionOrder(pods: readonly ClusterPod[]): ClusterPod[] {
  const ranked = pods.map((pod) => ({ pod, rank: 2 * qualityOf(pod) + Number(prefersNoEviction(pod)) }));
  return ranked
    .sort((a, b) => a.pod.template.priority - b.pod.template.priority || a.rank - b.rank)
    .map(({ pod }) => pod);
}

export class Evictor {
  private readonly pass: Pass;
  private readonly args: DeschedulerArgs;
  private readonly nodes: readonly ClusterNode[];
  private readonly threshold: number;
  /** The class of each listed claim, by `namespace/name`. */
  private readonly classes: ReadonlyMap<string, string | undefined>;

  constructor(pass: Pass, args: DeschedulerArgs, { objects }: ControlPlane) {
    const { value, name } = args.priorityThreshold ?? {};
    const named = ofKind(objects, "PriorityClass").find(({ metadata }) => metadata.name === name);
    this.pass = pass;
    this.args = args;
    this.nodes = pass.readyNodes(args.nodeSelector);
    this.threshold = value ?? named?.value ?? SYSTEM_CRITICAL;
    const claims = ofKind(objects, "PersistentVolumeClaim");
    this.classes = new Map(claims.map((claim) => [keyOf(claim), claim.spec?.storageClassName]));
  }

  /** Upstream's `Filter`. */
  protectionOf(pod: ClusterPod): Protection | undefined {
    const { args, pass, threshold } = this;
    const { annotations, labels, priority, spec } = pod.template;
    const { defaultDisabled = [], extraEnabled = [] } = args.podProtections ?? {};
    const keeps = (name: string, evicts = false): boolean => !evicts && !defaultDisabled.includes(name);
    const adds = (name: string, ignores = false): boolean => ignores || extraEnabled.includes(name);
    const { minReplicas = 0, minPodAge } = args;

    if (pod.terminating || pass.evicted.has(pod)) return { kind: "terminating" };
    if (isMirror(pod)) return { kind: "mirror" };
    if (`${DESCHEDULER_PREFIX}evict` in annotations) return undefined;
    if (args.noEvictionPolicy === "Mandatory" && prefersNoEviction(pod)) return { kind: "prefers-no-eviction" };
    if (!isOwned(pod)) return { kind: "no-owner" };
    if (keeps("DaemonSetPods", args.evictDaemonSetPods) && pod.owner.record.kind === "DaemonSet")
      return { kind: "daemon-set" };
    if (keeps("SystemCriticalPods", args.evictSystemCriticalPods) && priority >= threshold)
      return { kind: "priority", threshold };
    if (
      keeps("PodsWithLocalStorage", args.evictLocalStoragePods) &&
      spec.volumes?.some((v) => v.emptyDir ?? v.hostPath)
    )
      return { kind: "local-storage" };
    if (adds("PodsWithPVC", args.ignorePvcPods) && this.hasProtectedClaim(pod)) return { kind: "claim" };
    if (adds("PodsWithoutPDB", args.ignorePodsWithoutPDB) && pass.cluster.budgets.of(pod).length === 0)
      return { kind: "no-budget" };
    if (adds("PodsWithResourceClaims") && spec.resourceClaims?.length) return { kind: "resource-claims" };
    if (!matches(selectorOf(args.labelSelector ?? {}), labels)) return { kind: "label" };
    if (pod.owner.pods.size < minReplicas) return { kind: "min-replicas", minReplicas };
    if (minPodAge && pass.cluster.now() - pod.startTime < parseDuration(minPodAge)) return { kind: "young", minPodAge };
    return undefined;
  }

  /** Upstream's `PreEvictionFilter`. */
  lastObjectionTo(pod: ClusterPod): Protection | undefined {
    const { nodeFit, namespaceLabelSelector = {} } = this.args;
    if (nodeFit && !this.pass.fit.fitsOther(pod, this.nodes)) return { kind: "no-fit" };
    return matches(selectorOf(namespaceLabelSelector), pod.template.namespaceLabels)
      ? undefined
      : { kind: "namespace" };
  }

  /** A claim whose class cannot be told is protected. */
  private hasProtectedClaim({ template: { spec, namespace } }: ClusterPod): boolean {
    const listed = this.args.podProtections?.config?.PodsWithPVC?.protectedStorageClasses ?? [];
    return (spec.volumes ?? []).some(({ persistentVolumeClaim: claim }) => {
      const storageClass = claim && this.classes.get(`${namespace}/${claim.claimName}`);
      return claim && (listed.length === 0 || !storageClass || listed.some(({ name }) => name === storageClass));
    });
  }
}
