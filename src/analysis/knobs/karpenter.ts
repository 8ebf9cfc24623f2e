import type { Change } from "../../manifest/patch.ts";
import { type FieldRef, fieldOf, within } from "../../model/field.ts";
import { CAPACITY_TYPE, CONSOLIDATION_POLICIES, type KarpenterNodePool } from "../../model/karpenter.ts";
import { type KubeObject, ofKind, specOf } from "../../model/objects.ts";
import { amountOf } from "../../model/quantity.ts";
import type { Knob, KnobValue } from "./knob.ts";
import { between, including } from "./ranges.ts";

const NONE = "none";
const CPU_LIMITS = [2, 4, 8, 12, 16, 24, 32, 48, 64, 100, 200, 500, 1000, 2000, 5000];
const SALES: Readonly<Record<string, string[]>> = {
  "on-demand": ["on-demand"],
  spot: ["spot"],
  either: ["spot", "on-demand"],
};

type Setting = Pick<Knob, "id" | "label" | "value" | "values" | "field" | "note"> & {
  kind?: Knob["kind"];
  /** Unless setting the field is enough. */
  changes?(value: KnobValue): Change[];
};

function set(field: FieldRef, value: unknown): Change {
  return { op: "set", field, value };
}

function knobOf(prefix: string, group: string, { changes, kind = "setting", ...setting }: Setting): Knob {
  const { id, value } = setting;
  const values = setting.values.includes(value) ? setting.values : [...setting.values, value];
  const write = changes && { byValue: Object.fromEntries(values.map((each) => [each, changes(each)])) };
  return { ...setting, id: `${prefix}.${id}`, kind, group, values, ...(write && { write }) };
}

function capacityTypeSetting(pool: KarpenterNodePool): Setting[] {
  const { requirements } = pool.spec.template.spec;
  const field = fieldOf(pool, "spec", "template", "spec", "requirements");
  const own = requirements.filter(({ key }) => key === CAPACITY_TYPE);
  const { operator = "In", values = SALES.either!, minValues } = own[0] ?? {};
  const value = Object.keys(SALES).find((name) => String(SALES[name]!.toSorted()) === String(values.toSorted()));
  if (!value || operator !== "In" || minValues || own.length > 1) return [];
  const changes = (name: KnobValue): Change[] => [
    own[0]
      ? set(within(field, requirements.indexOf(own[0]), "values"), SALES[name])
      : set(field, [...requirements, { key: CAPACITY_TYPE, operator, values: SALES[name] }]),
  ];
  return [{ id: "capacityType", label: "capacity type", value, values: Object.keys(SALES), field, changes }];
}

function provisioningSettings(pool: KarpenterNodePool): Setting[] {
  const { weight = 0, limits } = pool.spec;
  const cpu = limits?.cpu === undefined ? undefined : amountOf("cpu", limits.cpu) / 1000;
  const orRemoved = (field: FieldRef, none: KnobValue): Pick<Setting, "field" | "changes"> => ({
    field,
    changes: (value) => [value === none ? { op: "remove", field } : set(field, value)],
  });
  return [
    {
      id: "weight",
      kind: "poolSize",
      label: "weight",
      value: weight,
      values: between(0, 100),
      note: "The heaviest pool that suits a pod is used, whatever the price.",
      ...orRemoved(fieldOf(pool, "spec", "weight"), 0),
    },
    {
      id: "limits.cpu",
      label: "CPU limit",
      value: cpu ?? NONE,
      values: [...(cpu === undefined ? CPU_LIMITS : including(CPU_LIMITS, cpu)), NONE],
      ...orRemoved(fieldOf(pool, "spec", "limits", "cpu"), NONE),
    },
    ...capacityTypeSetting(pool),
  ];
}

/** Once `disruption` is written, the API server asks for `consolidateAfter` too. */
export function disruptionChanges(pool: KarpenterNodePool, name: string, value: unknown): Change[] {
  const field = fieldOf(pool, "spec", "disruption");
  return [
    pool.spec.disruption ? set(within(field, name), value) : set(field, { consolidateAfter: "0s", [name]: value }),
  ];
}

function disruptionSettings(pool: KarpenterNodePool): Setting[] {
  const {
    consolidationPolicy = CONSOLIDATION_POLICIES[0],
    consolidateAfter = "0s",
    budgets,
  } = pool.spec.disruption ?? {};
  const at = (id: string): Pick<Setting, "id" | "field" | "changes"> => ({
    id,
    field: fieldOf(pool, "spec", "disruption", id),
    changes: (value) => disruptionChanges(pool, id, value),
  });
  const budgetSettings = (budgets ?? [{}]).map(
    ({ nodes = "10%" }, index, { length }): Setting => ({
      id: `budget-${index + 1}`,
      label: length > 1 ? `budget ${index + 1}` : "budget",
      value: nodes,
      values: ["0", "1", "2", "5", "10%", "20%", "50%", "100%"],
      field: fieldOf(pool, "spec", "disruption", "budgets", index, "nodes"),
      note: "How many of its nodes may be disrupted at once.",
      ...(!budgets && { changes: (value) => disruptionChanges(pool, "budgets", [{ nodes: value }]) }),
    }),
  );
  return [
    { ...at("consolidationPolicy"), label: "consolidate", value: consolidationPolicy, values: CONSOLIDATION_POLICIES },
    {
      ...at("consolidateAfter"),
      label: "consolidate after",
      value: consolidateAfter,
      values: ["0s", "30s", "1m", "5m", "15m", "1h", "Never"],
    },
    ...budgetSettings,
    {
      id: "expireAfter",
      label: "expire after",
      value: pool.spec.template.spec.expireAfter ?? "720h",
      values: ["1h", "24h", "168h", "720h", "Never"],
      field: fieldOf(pool, "spec", "template", "spec", "expireAfter"),
    },
  ];
}

/** The fields of Karpenter's pools, and its own flags. */
export function karpenterKnobs(objects: readonly KubeObject[]): Knob[] {
  const pools = ofKind(objects, "NodePool.karpenter.sh").filter(({ spec }) => spec.replicas === undefined);
  if (pools.length === 0) return [];
  const ofPools = pools.flatMap((pool) => {
    const { name } = pool.metadata;
    const settings = [...provisioningSettings(pool), ...disruptionSettings(pool)];
    return settings.map((setting) => knobOf(`nodepool.${name}`, `NodePool ${name}`, setting));
  });
  const preferences: Setting = {
    id: "preferencePolicy",
    label: "preferences",
    value: specOf(objects).karpenter?.preferencePolicy ?? "Respect",
    values: ["Respect", "Ignore"],
    field: { object: "Scenario", path: ["spec", "karpenter", "preferencePolicy"] },
    note: "Under Respect, Karpenter buys a node sooner than break a preference of any weight.",
  };
  return [...ofPools, knobOf("karpenter", "Karpenter", preferences)];
}
