// The catalogue of a scenario: from its text, or else from its nodes together with the built-in types.
import { groupBy } from "../../../model/collections.ts";
import { fieldOf } from "../../../model/field.ts";
import {
  CAPACITY_TYPE,
  type InstanceTypeSpec,
  type KarpenterNodePool,
  NODE_POOL_LABEL,
} from "../../../model/karpenter.ts";
import { INSTANCE_TYPE, machineOf } from "../../../model/machine.ts";
import { type KubeObject, ofKind } from "../../../model/objects.ts";
import type { Labels } from "../../../model/pod.ts";
import { type Amounts, amountsOf } from "../../../model/quantity.ts";
import { REGION, ZONE } from "../../../model/well-known.ts";
import { zoneOf } from "../../../scheduler/node.ts";
import type { ClusterNode } from "../../state/pods-and-nodes.ts";
import { ARCH, describesType, OS, ZONE_ID } from "../labels.ts";
import { narrowed, oneOf, requirementsOf, requirementsOfLabels } from "../requirements.ts";
import {
  BUILT_IN_RESERVED,
  builtInShapes,
  illustrativePrices,
  type MachineShape,
  providerLabels,
  shapeNamed,
} from "./built-in.ts";
import { Catalog, type InstanceType } from "./catalog.ts";

const DEFAULT_ZONES = ["a", "b", "c"];
const DEFAULT_CAPACITY = amountsOf({ pods: 110, "ephemeral-storage": "100Gi" });

interface Description
  extends MachineShape,
    Pick<InstanceType, "origin" | "source" | "allocatable">,
    Pick<InstanceTypeSpec, "os" | "labels" | "prices"> {}

function sized(resources: Amounts, reserved: Amounts): Pick<InstanceType, "capacity" | "allocatable"> {
  const capacity = new Map([...DEFAULT_CAPACITY, ...resources]);
  const allocatable = new Map([...capacity].map(([name, amount]) => [name, amount - (reserved.get(name) ?? 0)]));
  return { capacity, allocatable };
}

function picked(labels: Labels, keeps: (key: string) => boolean): Labels {
  return Object.fromEntries(Object.entries(labels).filter(([key]) => keeps(key)));
}

/** The values that pools ask for by name. */
function listedBy(pools: readonly KarpenterNodePool[], key: string): string[] {
  return pools.flatMap(({ spec }) => {
    const set = requirementsOf(spec.template.spec.requirements).get(key);
    return set && !set.complement ? [...set.values] : [];
  });
}

function assumedTypes(pools: readonly KarpenterNodePool[], nodes: readonly ClusterNode[]): Description[] {
  const seen = [...groupBy(nodes, ({ state }) => machineOf(state.labels).instanceType)].flatMap(
    ([name, alike]): Description[] => {
      // Karpenter sets up its kubelets in its own way, so one of its nodes is the better sample.
      const { state, capacity, allocatable } = alike.find((node) => node.state.labels[NODE_POOL_LABEL]) ?? alike[0]!;
      if (name === null) return [];
      const shape = { name, capacity, arch: state.labels[ARCH] ?? "amd64" };
      const [labels, prices] = [picked(state.labels, describesType), illustrativePrices(shape)];
      return [{ ...shape, allocatable, labels, prices, os: state.labels[OS], origin: "nodes", source: state.source }];
    },
  );
  const named = listedBy(pools, INSTANCE_TYPE).flatMap((name) => shapeNamed(name) ?? []);
  const madeUp = [...named, ...builtInShapes()].map(
    (shape): Description => ({
      ...shape,
      ...sized(shape.capacity, BUILT_IN_RESERVED),
      prices: illustrativePrices(shape),
      origin: "built-in",
    }),
  );
  return [...groupBy([...seen, ...madeUp], ({ name }) => name).values()].map(([first]) => first!);
}

export function catalogOf(objects: readonly KubeObject[], nodes: readonly ClusterNode[]): Catalog {
  const pools = ofKind(objects, "NodePool.karpenter.sh");
  const [written] = ofKind(objects, "InstanceTypes");
  const groups = [...new Set(pools.map(({ spec }) => spec.template.spec.nodeClassRef.group))];
  const byZone = groupBy(nodes, ({ state }) => zoneOf(state.labels));
  const known = new Set([...[...byZone.keys()].flatMap((zone) => zone ?? []), ...listedBy(pools, ZONE)]);
  const zones = written?.spec.zones ?? (known.size > 0 ? [...known].sort() : DEFAULT_ZONES);
  const ofZones = new Map(
    [...byZone].map(([zone, [node]]) => [zone, picked(node!.state.labels, (key) => key === REGION || key === ZONE_ID)]),
  );

  function typeOf(description: Description, index: number): InstanceType {
    const { name, arch, os = "linux", origin, prices, capacity, allocatable, source } = description;
    const offerings = Object.entries(prices).flatMap(([capacityType, given]) =>
      (typeof given === "number" ? zones.map((zone) => [zone, given] as const) : Object.entries(given)).map(
        ([zone, price]) => {
          const labels = { ...ofZones.get(zone), [ZONE]: zone, [CAPACITY_TYPE]: capacityType };
          return { zone, capacityType, price, labels };
        },
      ),
    );
    const labels: Labels = Object.assign(
      {},
      ...groups.map((group) => providerLabels(group, description, origin === "built-in")),
      description.labels,
      { [INSTANCE_TYPE]: name, [ARCH]: arch, [OS]: os },
    );
    const offered = groupBy(
      offerings.flatMap((offering) => Object.entries(offering.labels)),
      ([key]) => key,
    );
    const sets = [...offered].map(([key, entries]) =>
      oneOf(
        key,
        entries.map(([, value]) => value),
      ),
    );
    const requirements = narrowed(requirementsOfLabels(labels), sets);
    return { index, name, origin, labels, requirements, capacity, allocatable, offerings, source };
  }

  if (!written) return new Catalog(assumedTypes(pools, nodes).map(typeOf));
  const reserved = amountsOf(written.spec.reserved);
  const described = written.spec.types.map(
    ({ resources, arch = "amd64", ...rest }, index): Description => ({
      ...rest,
      ...sized(amountsOf(resources), reserved),
      arch,
      origin: "text",
      source: fieldOf(written, "spec", "types", index),
    }),
  );
  // At equal prices the first name wins, as with the kwok provider.
  return new Catalog(described.sort((a, b) => (a.name < b.name ? -1 : 1)).map(typeOf));
}
