import type { IncomingMessage } from "node:http";
import { Agent, request } from "node:https";
import { json } from "node:stream/consumers";
import { namespaceOf, type Pod } from "../../src/model/objects.ts";
import type { Resource } from "../../src/model/resource.ts";
import { LOOPBACK } from "./program.ts";

export type ApiObject = Resource<string>;
/** As the API server returns it. */
export type Stored<Type> = Type & { metadata: { uid: string } };

const CLUSTER_SCOPED = new Set([
  "Node",
  "Namespace",
  "PriorityClass",
  "PersistentVolume",
  "StorageClass",
  "RuntimeClass",
  "CSINode",
  "CSIDriver",
  "VolumeAttachment",
]);

function collectionOf(object: ApiObject): string {
  const { apiVersion, kind } = object;
  const root = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
  const plural = `${kind.toLowerCase().replace(/s$/, "se").replace(/y$/, "ie")}s`;
  return CLUSTER_SCOPED.has(kind) ? `${root}/${plural}` : `${root}/namespaces/${namespaceOf(object)}/${plural}`;
}

export function pathOf(object: ApiObject): string {
  return `${collectionOf(object)}/${object.metadata.name}`;
}

export function coreObject(kind: string, name: string, namespace?: string): ApiObject {
  return { apiVersion: "v1", kind, metadata: { name, namespace } };
}

class ApiError extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** For `catch`: lets one HTTP status pass, and no other failure. */
export function tolerate(status: number): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof ApiError && error.status === status)) throw error;
  };
}

export class Client {
  fieldValidation: "Strict" | "Ignore" = "Strict";
  readonly #port: number;
  readonly #token: string;
  readonly #agent: Agent;

  constructor(port: number, token: string, certificate: Buffer) {
    this.#port = port;
    this.#token = token;
    this.#agent = new Agent({ keepAlive: true, ca: certificate });
  }

  async send<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const text = body ? JSON.stringify(body) : "";
    const headers = {
      authorization: `Bearer ${this.#token}`,
      "content-length": Buffer.byteLength(text),
      "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request({ host: LOOPBACK, port: this.#port, method, path, agent: this.#agent, headers }, resolve)
        .on("error", reject)
        .end(text);
    });
    const reply = await json(response);
    const status = response.statusCode ?? 500;
    if (status >= 300) throw new ApiError((reply as { message: string }).message, status);
    return reply as Reply;
  }

  create<Type extends ApiObject>(object: Type): Promise<Stored<Type>> {
    return this.send("POST", `${collectionOf(object)}?fieldValidation=${this.fieldValidation}`, object);
  }

  get<Type extends ApiObject>(object: ApiObject): Promise<Stored<Type>> {
    return this.send("GET", pathOf(object));
  }

  patch(object: ApiObject, changes: object): Promise<unknown> {
    return this.send("PATCH", pathOf(object), changes);
  }

  setStatus(object: ApiObject, status: object): Promise<unknown> {
    return this.send("PATCH", `${pathOf(object)}/status`, { status });
  }

  /** With a grace period a pod stays, terminating, since no kubelet confirms its end. */
  delete(object: ApiObject, gracePeriodSeconds = 0): Promise<unknown> {
    const options = { gracePeriodSeconds, propagationPolicy: "Background" };
    return this.send("DELETE", pathOf(object), options).catch(tolerate(404));
  }

  async pods(): Promise<Stored<Pod>[]> {
    const { items } = await this.send<{ items: Stored<Pod>[] }>("GET", "/api/v1/pods");
    return items.map((pod) => ({ ...pod, apiVersion: "v1", kind: "Pod" }));
  }
}
