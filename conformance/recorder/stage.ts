import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Pod } from "../../src/model/objects.ts";
import { POD_TEMPLATE_HASH } from "../../src/model/well-known.ts";
import type { Deployment, ReplicaSet, ReplicationController, StatefulSet } from "../../src/model/workloads.ts";
import { type ApiObject, type Client, pathOf, type Stored } from "../kubernetes/client.ts";

export type Replicated = Deployment | ReplicaSet | ReplicationController | StatefulSet;

/** Admission reads these from a cache, and nothing tells when it has caught up. */
const READ_BY_ADMISSION = new Set(["LimitRange", "PriorityClass", "RuntimeClass"]);
const CACHE_LAG_MS = 150;
const LONG_GRACE_SECONDS = 3600;

/** One scenario's objects on a control plane that the next scenario will use too. */
export class Stage {
  readonly client: Client;
  readonly #created: ApiObject[] = [];

  constructor(client: Client) {
    this.client = client;
  }

  /** Creation drops a status and a deletion time, so they are brought about afterwards. */
  async create<Type extends ApiObject>(object: Type & { status?: object }): Promise<Stored<Type>> {
    const stored = await this.client.create(object);
    this.#created.push(stored);
    if (object.status && object.kind !== "Node") await this.client.setStatus(object, object.status);
    if (object.metadata.deletionTimestamp) await this.client.delete(object, LONG_GRACE_SECONDS);
    if (READ_BY_ADMISSION.has(object.kind)) await sleep(CACHE_LAG_MS);
    return stored;
  }

  /** Stores a workload, and returns the pods that its controller would create. */
  async replicasOf(workload: Replicated): Promise<Pod[]> {
    const stored = await this.create(workload);
    const owner = stored.kind === "Deployment" ? await this.create(replicaSetOf(stored)) : stored;
    const { apiVersion, kind, metadata, spec } = owner;
    const ownerReferences = [{ apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true }];
    return Array.from({ length: spec.replicas ?? 1 }, (_, index) => ({
      apiVersion: "v1",
      kind: "Pod",
      metadata: {
        ...spec.template.metadata,
        name: `${workload.metadata.name}-${index}`,
        namespace: metadata.namespace,
        ownerReferences,
      },
      spec: spec.template.spec,
    }));
  }

  async clear(): Promise<void> {
    for (const object of this.#created.splice(0).reverse()) {
      await this.client.delete(object);
      if (object.kind !== "Namespace") continue;
      // No namespace controller runs to take the finalizer off.
      const finalized = { ...(await this.client.get(object)), spec: { finalizers: [] } };
      await this.client.send("PUT", `${pathOf(object)}/finalize`, finalized);
    }
  }
}

function replicaSetOf({ metadata, spec: { replicas, selector, template } }: Deployment): ReplicaSet {
  const hash = createHash("sha1").update(JSON.stringify(template)).digest("hex").slice(0, 10);
  const revision = { [POD_TEMPLATE_HASH]: hash };
  return {
    apiVersion: "apps/v1",
    kind: "ReplicaSet",
    metadata: { name: `${metadata.name}-${hash}`, namespace: metadata.namespace },
    spec: {
      replicas,
      selector: { ...selector, matchLabels: { ...selector.matchLabels, ...revision } },
      template: {
        metadata: { ...template.metadata, labels: { ...template.metadata?.labels, ...revision } },
        spec: template.spec,
      },
    },
  };
}
