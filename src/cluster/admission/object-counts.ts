// Quotas on how many workloads and ReplicaSets there may be. The run does not refuse those, so it says when one is near.
import { countOf } from "../../model/collections.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { fieldOf } from "../../model/field.ts";
import { resourceOf } from "../../model/kinds.ts";
import { isWorkload, type KubeObject, kindOf, namespaceOf, ofKind } from "../../model/objects.ts";
import { amountOf } from "../../model/quantity.ts";

const REPLICA_SETS = "count/replicasets.apps";

export function countFindings(objects: readonly KubeObject[]): FieldDiagnostic[] {
  return ofKind(objects, "ResourceQuota").flatMap((quota) =>
    Object.entries(quota.spec?.hard ?? {}).flatMap(([entry, quantity]): FieldDiagnostic[] => {
      if (!entry.startsWith("count/")) return [];
      const workloads = objects.filter(isWorkload).filter((one) => namespaceOf(one) === namespaceOf(quota));
      const listed = countOf(workloads, (one) => `count/${resourceOf(kindOf(one))}` === entry);
      const deployments = entry === REPLICA_SETS ? countOf(workloads, ({ kind }) => kind === "Deployment") : 0;
      const used = Math.max(listed, deployments, amountOf(entry, quota.status?.used?.[entry] ?? 0));
      // A rollout makes one more ReplicaSet.
      const needed = used + Math.sign(deployments);
      if (listed + deployments === 0 || needed <= amountOf(entry, quantity)) return [];
      const message = `The quota ${quota.metadata.name} allows ${quantity} of ${entry}, and ${needed} are needed${deployments > 0 ? " for a rollout" : ""}. The API server would refuse one, which is not modelled.`;
      return [{ severity: "warning", code: "not-modelled", message, field: fieldOf(quota, "spec", "hard", entry) }];
    }),
  );
}
