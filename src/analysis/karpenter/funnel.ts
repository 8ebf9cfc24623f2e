// How a claim came from all instance types to one, worked out again from what narrowed it.
import { type InstanceType, meetsRequirements, offeringsFor } from "../../cluster/karpenter/cloud/catalog.ts";
import type { Launch } from "../../cluster/karpenter/launch.ts";
import type { PlannedClaim } from "../../cluster/karpenter/provisioning/planned-claim.ts";
import type { LabelRule } from "../../cluster/karpenter/provisioning/request.ts";
import { formatValueSet, NO_REQUIREMENTS, narrowed } from "../../cluster/karpenter/requirements.ts";
import { sumOf } from "../../model/collections.ts";
import { formatPrice } from "../../model/cost.ts";
import { type FieldRef, fieldOf, within } from "../../model/field.ts";
import { bareName, listOf, plural } from "../../model/phrase.ts";
import { type Amounts, formatAmount } from "../../model/quantity.ts";
import { HOSTNAME } from "../../model/well-known.ts";

export interface FunnelStep {
  text: string;
  /** The requirement that it adds, as Karpenter prints it. */
  rule?: string;
  field?: FieldRef;
  /** How many types are left after it, and the first few of those that it rules out. */
  left: number;
  dropped: string;
}

function whose({ origin, pod = "", preferred, topology }: LabelRule, pool: string): string {
  if (origin === "pool") return `Pool ${pool} requires`;
  if (origin === "replacement") return "A replacement that may be spot must be";
  if (origin === "volume") return `The volume of ${bareName(pod)} requires`;
  if (origin === "pod") return `${bareName(pod)} ${preferred ? "prefers, which is taken as required," : "requires"}`;
  return `The ${preferred ? "preferred " : ""}${topology} of ${bareName(pod)}`;
}

function formatRequests(requests: Amounts): string {
  const amounts = [...requests].filter(([name, amount]) => name !== "pods" && amount > 0);
  return listOf(amounts.map(([name, amount]) => `${formatAmount(name, amount)} ${name === "cpu" ? "CPU" : name}`));
}

function roomWords({ pods, requests, pool }: PlannedClaim, type: InstanceType): string {
  const [own, daemons] = [formatRequests(requests), formatRequests(pool.overheadOn(type).requests)];
  return `Room for ${plural(pods.length, "pod")}${own && ` (${own})`}${daemons && ` and DaemonSets (${daemons})`}`;
}

export function funnelOf({ claim, type: chosen, offering }: Launch): FunnelStep[] {
  const { catalog, pool, pods, cheaperThan } = claim;
  let [types, requirements] = [catalog.types, NO_REQUIREMENTS];
  const steps: FunnelStep[] = [{ text: `From ${catalog.describe()}`, left: types.length, dropped: "" }];
  const offers = (): number => sumOf(types, (type) => offeringsFor(type, requirements).length);

  function keep(kept: readonly InstanceType[], step: Omit<FunnelStep, "left" | "dropped">, always = false): void {
    const stays = new Set(kept);
    const dropped = types.filter((type) => !stays.has(type)).map(({ name }) => name);
    types = types.filter((type) => stays.has(type));
    if (always || dropped.length > 0) steps.push({ ...step, left: types.length, dropped: listOf(dropped, 4) });
  }

  function narrow(rule: LabelRule): void {
    const { set, field, topology } = rule;
    const text = whose(rule, pool.name);
    if (set.key === HOSTNAME) {
      const isNew = !steps.some((step) => JSON.stringify(step.field) === JSON.stringify(field));
      if (isNew && topology !== "pod affinity")
        keep(types, { text: `${text} limits who shares the node`, field }, true);
      return;
    }
    const [before, held] = [offers(), requirements];
    requirements = narrowed(requirements, [set]);
    if (requirements === held) return;
    const left = types.filter(
      (type) => meetsRequirements(type, requirements) && offeringsFor(type, requirements).length > 0,
    );
    keep(
      left,
      { text: topology ? `${text} picks` : text, rule: formatValueSet(set), field },
      offers() < before || set.minValues !== undefined,
    );
  }

  pool.rules.forEach(narrow);
  keep(claim.withinLimits, {
    text: `Within the limits of ${pool.name}`,
    field: fieldOf(pool.object, "spec", "limits"),
  });
  claim.rules.forEach(narrow);
  const field = pods[0] && within(pods[0].source, "containers");
  keep(pool.holding(types, claim.requests), { text: roomWords(claim, chosen), field }, true);
  const last =
    cheaperThan === undefined
      ? "Host ports, and at most 600 options"
      : `Sure to cost less than ${formatPrice(cheaperThan)}`;
  keep(claim.options, { text: last });
  const { capacityType, zone, price } = offering;
  keep(
    [chosen],
    {
      text: `The cheapest offer: ${chosen.name}, ${capacityType}, zone ${zone}, ${formatPrice(price)}`,
      field: chosen.origin === "text" ? chosen.source : undefined,
    },
    true,
  );
  return steps;
}
