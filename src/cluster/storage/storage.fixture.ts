import type { ClaimSpec, PodSpec } from "../../model/pod.ts";
import { podSpec, workload } from "../objects.fixture.ts";

export function mounting(claimName: string, spec: Partial<PodSpec> = {}): PodSpec {
  return podSpec({ volumes: [{ name: "data", persistentVolumeClaim: { claimName } }], ...spec });
}

export function claim(name: string, spec: ClaimSpec, phase?: string): object {
  return { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name }, spec, status: { phase } };
}

export function volume(name: string, spec: object = {}): object {
  return {
    apiVersion: "v1",
    kind: "PersistentVolume",
    metadata: { name },
    spec: { storageClassName: "disk", ...spec },
  };
}

/** Its name is `disk`. */
export function storageClass(provisioner: string, rest: object = {}): object {
  const head = { apiVersion: "storage.k8s.io/v1", kind: "StorageClass", metadata: { name: "disk" } };
  return { ...head, provisioner, volumeBindingMode: "WaitForFirstConsumer", ...rest };
}

export function database(replicas: number, spec: ClaimSpec = {}): object {
  return workload("StatefulSet", "db", replicas, podSpec(), {
    volumeClaimTemplates: [{ metadata: { name: "data" }, spec }],
  });
}
