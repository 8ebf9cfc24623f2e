// Whether a listed node no longer is what its pool would launch. Follows nodeclaim/disruption/drift.go.
import { parseDuration } from "../../../model/duration.ts";
import { type FieldRef, fieldOf } from "../../../model/field.ts";
import {
  type KarpenterNodePool,
  type NodeClaim,
  type NodeClaimSpec,
  POOL_HASH,
  POOL_HASH_VERSION,
} from "../../../model/karpenter.ts";
import { formatTaint } from "../../../model/taint.ts";
import type { ClusterNode } from "../../state/pods-and-nodes.ts";
import type { Catalog } from "../cloud/catalog.ts";
import { conflictOf, NO_KEY, requirementsOf, requirementsOfLabels } from "../requirements.ts";

const OFFER_CHECKED_AFTER = 3600;

export interface NodeDrift {
  cause: "requirements" | "template" | "offer" | "reported";
  /** In simulated seconds. */
  since: number;
  field: FieldRef;
}

interface ListedNode {
  node: ClusterNode;
  claim: NodeClaim | undefined;
  createdAt: number;
  /** When its claim's Drifted condition came true. */
  reportedAt: number | undefined;
}

function staticPart(spec: Partial<NodeClaimSpec>): string {
  const { taints = [], startupTaints = [], nodeClassRef, expireAfter = "720h" } = spec;
  const allTaints = [taints, startupTaints].map((each) => each.map(formatTaint).sort());
  // terminationGracePeriod is left out, since a provider may give claims one of its own.
  return JSON.stringify([allTaints, nodeClassRef?.name, parseDuration(expireAfter)]);
}

/** An edit in the text leaves the pool's hash as it was, so the template's main parts are compared too. */
function templateChanged({ metadata, spec }: NodeClaim, pool: KarpenterNodePool): boolean {
  const [own, pools] = [metadata.annotations ?? {}, pool.metadata.annotations ?? {}];
  if (!own[POOL_HASH] || !own[POOL_HASH_VERSION]) return false;
  if (pools[POOL_HASH] && own[POOL_HASH_VERSION] === pools[POOL_HASH_VERSION] && own[POOL_HASH] !== pools[POOL_HASH])
    return true;
  if (!spec?.nodeClassRef || !metadata.labels) return false;
  const { template } = pool.spec;
  const isMissing = ([key, value]: [string, string]): boolean => metadata.labels?.[key] !== value;
  return (
    staticPart(spec) !== staticPart(template.spec) || Object.entries(template.metadata?.labels ?? {}).some(isMissing)
  );
}

export function driftOf(listed: ListedNode, pool: KarpenterNodePool, catalog: Catalog): NodeDrift | undefined {
  const { node, claim, createdAt, reportedAt } = listed;
  const since = reportedAt ?? 0;
  const { requirements } = pool.spec.template.spec;
  const held = requirementsOfLabels({ ...node.state.labels, ...claim?.metadata.labels });
  const unmet = requirements.findIndex((each) => conflictOf(held, requirementsOf([each]), NO_KEY));
  if (unmet >= 0)
    return { cause: "requirements", since, field: fieldOf(pool, "spec", "template", "spec", "requirements", unmet) };
  if (claim && templateChanged(claim, pool))
    return { cause: "template", since, field: fieldOf(pool, "spec", "template") };
  if (claim && reportedAt !== undefined)
    return { cause: "reported", since, field: fieldOf(claim, "status", "conditions") };
  if (catalog.isAssumed || catalog.priceOf(node.state.labels) !== undefined) return undefined;
  return { cause: "offer", since: createdAt + OFFER_CHECKED_AFTER, field: node.state.source };
}
