// What the text lacks of Karpenter's, and what of it is not simulated.
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { fieldOf } from "../../model/field.ts";
import { bareName, listOf, plural } from "../../model/phrase.ts";
import { scheduleOf } from "./disruption/pool-budgets.ts";
import type { Karpenter } from "./karpenter.ts";
import type { PodError } from "./provisioning/pod-error.ts";

const ABOUT_TYPES: readonly PodError["kind"][] = ["no-types", "no-instance-type", "min-values"];

function missingPools({ plane, managed }: Karpenter): FieldDiagnostic[] {
  const orphans = plane.cluster.journal.nodes.filter((node) => managed.of(node) && !managed.of(node)?.pool);
  if (!orphans[0]) return [];
  const names = [...new Set(orphans.map((node) => managed.of(node)!.poolName))];
  const message = `Karpenter manages ${plural(orphans.length, "node")} here, but ${names.length === 1 ? "its NodePool" : "the NodePools"} ${listOf(names)} ${names.length === 1 ? "is" : "are"} not listed, so we cannot tell what it would launch or remove. Add them: kubectl get nodepools.karpenter.sh,nodeclaims.karpenter.sh -o yaml.`;
  return [{ severity: "warning", code: "karpenter-pools-missing", message, field: orphans[0].state.source }];
}

function assumedTypes({ setup: { catalog, objects }, reports }: Karpenter): FieldDiagnostic[] {
  const [pool] = objects.values();
  if (!pool || !catalog.isAssumed) return [];
  const message = `No InstanceTypes are listed, so Karpenter chooses among ${catalog.describe()}. The prices are illustrative, and no cloud's.`;
  const note: FieldDiagnostic = {
    severity: "info",
    code: "assumed-instance-types",
    message,
    field: fieldOf(pool, "kind"),
  };
  const unmet = reports
    .flatMap(({ failed }) => [...failed])
    .find(([, errors]) => errors.some(({ kind }) => ABOUT_TYPES.includes(kind)));
  if (!unmet) return [note];
  const [{ key, source }] = unmet;
  const doubt = `None of the assumed instance types suits ${bareName(key)}, and we cannot tell whether your cloud has one that does. List its types in an InstanceTypes document.`;
  return [note, { severity: "warning", code: "instance-types-missing", message: doubt, field: source }];
}

function ofPools({ setup }: Karpenter): FieldDiagnostic[] {
  return [...setup.objects.values()].flatMap((pool) => {
    const { name } = pool.metadata;
    const found = (pool.spec.disruption?.budgets ?? []).flatMap((budget, index): FieldDiagnostic[] => {
      if (budget.schedule === undefined || scheduleOf(budget)) return [];
      const message = `This is no cron schedule, such as "0 9 * * mon-fri". The API server takes it, but Karpenter then lets no node of ${name} go.`;
      const field = fieldOf(pool, "spec", "disruption", "budgets", index, "schedule");
      return [{ severity: "warning", code: "karpenter-schedule", message, field }];
    });
    if (pool.spec.replicas === undefined) return found;
    const message = `Static pools are not modelled: no node of ${name} is launched, replaced or removed for its replicas.`;
    return [...found, { severity: "warning", code: "not-modelled", message, field: fieldOf(pool, "spec", "replicas") }];
  });
}

export function findingsOf(karpenter: Karpenter): FieldDiagnostic[] {
  return [...missingPools(karpenter), ...assumedTypes(karpenter), ...ofPools(karpenter)];
}
