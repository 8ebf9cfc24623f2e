// Made-up instance types, for a scenario that lists none. They have the usual shapes and no cloud's prices.
import type { Amounts } from "../../../model/quantity.ts";

const GIB = 2 ** 30;

export interface MachineShape {
  name: string;
  arch: string;
  capacity: Amounts;
}

/** GiB for each CPU, and the letter under which AWS and Azure sell that shape. */
export const CATEGORIES = [
  { name: "compute", memory: 2, aws: "c", azure: "F" },
  { name: "general", memory: 4, aws: "m", azure: "D" },
  { name: "memory", memory: 8, aws: "r", azure: "E" },
] as const;

const CPUS = [2, 4, 8, 16, 32, 64];

export const BUILT_IN_RESERVED: Amounts = new Map([
  ["cpu", 100],
  ["memory", GIB / 2],
]);

function shapeOf(name: string, cpus: number, memory: number, arm: boolean): MachineShape {
  const capacity = new Map([
    ["cpu", cpus * 1000],
    ["memory", cpus * memory * GIB],
  ]);
  return { name, arch: arm ? "arm64" : "amd64", capacity };
}

export function builtInShapes(): MachineShape[] {
  return [false, true].flatMap((arm) =>
    CATEGORIES.flatMap(({ name, memory }) =>
      CPUS.map((cpus) => shapeOf(`${name}-${cpus}${arm ? "-arm" : ""}`, cpus, memory, arm)),
    ),
  );
}

/** The shape that a name such as `m6g.2xlarge` or `Standard_D4s_v5` spells out. */
export function shapeNamed(name: string): MachineShape | undefined {
  const aws = /^([cmr])[5-9](g?)[a-z-]*\.(?:large|(\d*)(x)large)$/.exec(name);
  const azure = /^Standard_([DEF])(\d+)(p?)[ads]*_v[2-9]$/.exec(name);
  const category = CATEGORIES.find((each) => each.aws === aws?.[1] || each.azure === azure?.[1]);
  if (category && aws) return shapeOf(name, aws[4] ? 4 * Number(aws[3] || 1) : 2, category.memory, aws[2] === "g");
  return category && azure ? shapeOf(name, Number(azure[2]), category.memory, azure[3] === "p") : undefined;
}

/** By size alone: 3 cents a CPU, 0.4 a GiB and 50 a GPU. Arm costs 80% of that, and spot 40%. */
export function illustrativePrices({ arch, capacity }: MachineShape): { "on-demand": number; spot: number } {
  const amount = (resource: string): number => capacity.get(resource) ?? 0;
  // A node reports a little less memory than its type is sold with.
  const cents = (3 * amount("cpu")) / 1000 + 0.4 * Math.ceil(amount("memory") / GIB) + 50 * amount("nvidia.com/gpu");
  const dollars = (share: number): number => Math.round(cents * share * (arch === "arm64" ? 80 : 100)) / 10_000;
  return { "on-demand": dollars(1), spot: dollars(0.4) };
}

/** The labels in which the provider behind a node class gives a type's size, so that pools can ask by them. */
export function providerLabels(group: string, { capacity }: MachineShape, madeUp: boolean): Record<string, string> {
  const [cpus, bytes] = [(capacity.get("cpu") ?? 0) / 1000, capacity.get("memory") ?? 0];
  const category = madeUp ? CATEGORIES.find(({ memory }) => cpus * memory * GIB === bytes) : undefined;
  const [cpu, mebibytes] = [String(cpus), String(Math.round(bytes / 2 ** 20))];
  switch (group) {
    case "karpenter.k8s.aws":
    case "eks.amazonaws.com":
      return {
        [`${group}/instance-cpu`]: cpu,
        [`${group}/instance-memory`]: mebibytes,
        ...(category && { [`${group}/instance-category`]: category.aws }),
      };
    case "karpenter.azure.com":
      return {
        [`${group}/sku-cpu`]: cpu,
        [`${group}/sku-memory`]: mebibytes,
        ...(category && { [`${group}/sku-family`]: category.azure }),
      };
    case "karpenter.kwok.sh":
      return { [`${group}/instance-cpu`]: cpu };
    default:
      return {};
  }
}
