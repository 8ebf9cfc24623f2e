// The engine's pods and nodes as plain Kubernetes objects, for a user's plugin.
import { ensure } from "../../model/collections.ts";
import { type FieldRef, idOf } from "../../model/field.ts";
import { hasKind, type KubeObject } from "../../model/objects.ts";
import type { PodSpec } from "../../model/pod.ts";
import { type Amounts, amountOf, formatAmount } from "../../model/quantity.ts";
import type { NodeState } from "../../model/timeline.ts";
import type { PluginNode, PluginPod } from "../../model/user-plugin.ts";
import type { PodInfo } from "../../scheduler/node.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import type { ClusterNode } from "../state/pods-and-nodes.ts";

/** A plugin that wrote to what it is given would change the run behind its back. */
function frozenCopy<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_, part) => Object.freeze(part));
}

function quantitiesOf(amounts: Amounts): Record<string, string> {
  const exact = (resource: string, amount: number): string => {
    const short = formatAmount(resource, amount);
    return amountOf(resource, short) === amount ? short : String(amount);
  };
  return Object.fromEntries([...amounts].map(([resource, amount]) => [resource, exact(resource, amount)]));
}

/** Admission keeps only the fields that the engine reads. */
function withUnread(admitted: PodSpec, written: Partial<PodSpec> | undefined): PodSpec {
  if (!written?.containers) return admitted;
  const merged = (list: "containers" | "initContainers"): PodSpec["containers"] | undefined =>
    admitted[list]?.map((container) => ({
      ...written[list]?.find(({ name }) => name === container.name),
      ...container,
    }));
  return { ...written, ...admitted, containers: merged("containers") ?? [], initContainers: merged("initContainers") };
}

export class PluginObjects {
  private readonly written: ReadonlyMap<string, KubeObject>;
  private readonly templates = new WeakMap<PodTemplate, PluginPod>();
  private readonly nodes = new WeakMap<NodeState, PluginNode>();

  constructor(objects: readonly KubeObject[]) {
    this.written = new Map(objects.map((object) => [idOf(object), object]));
  }

  pod({ key, template, source }: PodInfo): PluginPod {
    const { namespace, labels, annotations, spec } = template;
    const replica = ensure(this.templates, template, () =>
      frozenCopy<PluginPod>({
        apiVersion: "v1",
        kind: "Pod",
        metadata: { name: "", namespace, labels, annotations },
        spec: withUnread(spec, this.specAt(source)),
      }),
    );
    const metadata = Object.freeze({ ...replica.metadata, name: key.slice(namespace.length + 1) });
    return Object.freeze({ ...replica, metadata });
  }

  node({ state, annotations, allocatable, capacity }: ClusterNode): PluginNode {
    return ensure(this.nodes, state, () => {
      const { name, labels, taints, unschedulable, source } = state;
      const object = this.written.get(source.object);
      const listed = object && hasKind(object, "Node") && object.metadata.name === name ? object : undefined;
      return frozenCopy<PluginNode>({
        apiVersion: "v1",
        kind: "Node",
        metadata: { ...listed?.metadata, name, labels, annotations },
        spec: { ...listed?.spec, taints, unschedulable },
        status: { ...listed?.status, allocatable: quantitiesOf(allocatable), capacity: quantitiesOf(capacity) },
      });
    });
  }

  private specAt({ object, path }: FieldRef): Partial<PodSpec> | undefined {
    let value: unknown = this.written.get(object);
    for (const key of path) value = (value as Record<string | number, unknown> | undefined)?.[key];
    return value as Partial<PodSpec> | undefined;
  }
}
