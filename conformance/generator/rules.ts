// Affinity terms, spread constraints and tolerations.
import type {
  Affinity,
  LabelSelector,
  NodeSelectorTerm,
  PodAffinity,
  PodAffinityTerm,
  Requirement,
  Toleration,
  TopologySpreadConstraint,
} from "../../src/model/pod.ts";
import {
  HOSTNAME,
  NAMESPACE_NAME,
  NOT_READY_TAINT,
  POD_TEMPLATE_HASH,
  PREFERRED,
  REQUIRED,
  UNREACHABLE_TAINT,
  ZONE,
} from "../../src/model/well-known.ts";
import { type Dice, present } from "./dice.ts";
import { APPS, nodeName, ZONES } from "./vocabulary.ts";

export function labelSelector(dice: Dice): LabelSelector | undefined {
  const oneApp = { app: dice.pick(...APPS) };
  return dice.pick<(LabelSelector | undefined)[]>(
    { matchLabels: oneApp },
    { matchLabels: oneApp },
    { matchExpressions: [{ key: "app", operator: dice.chance(0.7) ? "In" : "NotIn", values: dice.some(1, 2, APPS) }] },
    {
      matchLabels: dice.maybe(0.5, () => oneApp),
      matchExpressions: [{ key: "tier", operator: dice.chance(0.5) ? "Exists" : "DoesNotExist" }],
    },
    dice.pick({}, undefined, { matchLabels: { app: "web" } }),
  );
}

function ownOrAnySelector(dice: Dice, app: string, oddsOfOwn: number): LabelSelector | undefined {
  return dice.chance(oddsOfOwn) ? { matchLabels: { app } } : labelSelector(dice);
}

function podTerm(dice: Dice, app: string): PodAffinityTerm {
  const selector = ownOrAnySelector(dice, app, 0.4);
  return {
    labelSelector: selector,
    topologyKey: dice.pick(HOSTNAME, HOSTNAME, ZONE, ZONE, "rack"),
    namespaces: dice.maybe(0.25, () => dice.pick([], ["team-a"], ["default", "team-b"])),
    namespaceSelector: dice.maybe(0.25, () =>
      dice.pick<LabelSelector[]>(
        {},
        { matchLabels: { env: "prod" } },
        { matchLabels: { [NAMESPACE_NAME]: "default" } },
        { matchExpressions: [{ key: "env", operator: "NotIn", values: ["dev"] }] },
      ),
    ),
    [dice.pick("matchLabelKeys", "mismatchLabelKeys")]:
      selector && dice.maybe(0.2, () => [dice.pick("track", POD_TEMPLATE_HASH)]),
  };
}

function podAffinity(dice: Dice, app: string, oddsOfRequired: number): PodAffinity {
  return {
    [REQUIRED]: dice.maybe(oddsOfRequired, () => dice.times(1, 2, () => podTerm(dice, app))),
    [PREFERRED]: dice.maybe(0.8, () =>
      dice.times(1, 3, () => ({ weight: dice.pick(1, 100, dice.int(1, 100)), podAffinityTerm: podTerm(dice, app) })),
    ),
  };
}

export function nodeTerm(dice: Dice): NodeSelectorTerm {
  const membership = (): "In" | "NotIn" => (dice.chance(0.5) ? "In" : "NotIn");
  if (dice.chance(0.1)) {
    return { matchFields: [{ key: "metadata.name", operator: membership(), values: [nodeName(dice.int(0, 2))] }] };
  }
  return {
    matchExpressions: dice.some<Requirement>(1, dice.pick(1, 2), [
      { key: ZONE, operator: membership(), values: dice.some(1, 2, ZONES) },
      { key: "disk", operator: dice.chance(0.5) ? "Exists" : "DoesNotExist" },
      { key: "gen", operator: dice.chance(0.5) ? "Gt" : "Lt", values: [String(dice.int(2, 5))] },
    ]),
  };
}

export function affinity(dice: Dice, app: string): Affinity | undefined {
  const rules: Affinity = {
    podAffinity: dice.feature("podAffinity", 0.6, () => podAffinity(dice, app, 0.2)),
    podAntiAffinity: dice.feature("podAffinity", 0.6, () => podAffinity(dice, app, 0.3)),
    nodeAffinity: dice.feature("nodeAffinity", 0.5, () => ({
      [REQUIRED]: dice.maybe(0.45, () => ({ nodeSelectorTerms: dice.times(1, 2, () => nodeTerm(dice)) })),
      [PREFERRED]: dice.maybe(0.8, () =>
        dice.times(1, 3, () => ({ weight: dice.int(1, 100), preference: nodeTerm(dice) })),
      ),
    })),
  };
  return Object.values(rules).some(Boolean) ? rules : undefined;
}

export function spreadConstraints(dice: Dice, app: string): TopologySpreadConstraint[] {
  const policy = (): "Honor" | "Ignore" => (dice.chance(0.5) ? "Honor" : "Ignore");
  return dice.pick([ZONE], [HOSTNAME], [ZONE, HOSTNAME], ["rack", ZONE]).map((topologyKey) => {
    const hard = dice.chance(0.5);
    const selector = ownOrAnySelector(dice, app, 0.8);
    return {
      topologyKey,
      maxSkew: dice.pick(1, 1, 2, 3),
      whenUnsatisfiable: hard ? "DoNotSchedule" : "ScheduleAnyway",
      labelSelector: selector,
      minDomains: dice.maybe(hard ? 0.2 : 0, () => dice.int(2, 4)),
      matchLabelKeys: selector && dice.maybe(0.2, () => [dice.pick("track", POD_TEMPLATE_HASH)]),
      nodeAffinityPolicy: dice.maybe(0.25, policy),
      nodeTaintsPolicy: dice.maybe(0.25, policy),
    };
  });
}

export function tolerations(dice: Dice): Toleration[] | undefined {
  const ordinary = dice.feature("taints", 0.5, () =>
    dice.some<Toleration>(1, 2, [
      { operator: "Exists" },
      { key: "spot", operator: "Exists" },
      { key: "dedicated", value: dice.pick("x", "y"), effect: dice.chance(0.5) ? "NoSchedule" : undefined },
      { operator: "Exists", effect: "PreferNoSchedule" },
    ]),
  );
  // This one matches no taint, but can keep the API server from adding its default.
  const decoy = dice.feature<Toleration>("admission", 0.3, () => ({
    key: dice.pick(NOT_READY_TAINT, UNREACHABLE_TAINT),
    value: "other",
    effect: dice.pick(...(["NoExecute", "NoSchedule", undefined] as const)),
  }));
  const all = present(...(ordinary ?? []), decoy);
  return all.length > 0 ? all : undefined;
}
