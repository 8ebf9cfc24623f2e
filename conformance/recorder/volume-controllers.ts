// Stand-ins for two controllers, so that the scheduler can be recorded without a controller manager.
import { setTimeout as sleep } from "node:timers/promises";
import type { Pod } from "../../src/model/objects.ts";
import type { PersistentVolume } from "../../src/model/storage.ts";
import { BIND_COMPLETED } from "../../src/model/well-known.ts";
import type { Client } from "../kubernetes/client.ts";
import { claimsOf } from "./provisioner.ts";
import type { Stage } from "./stage.ts";

const CACHE_LAG_MS = 300;

/** The claims of ephemeral volumes must name the pod's uid, so a gate keeps it from the scheduler until they exist. */
export async function createWithClaims(pod: Pod, stage: Stage): Promise<unknown> {
  const { metadata, spec } = pod;
  const ephemeral = spec.volumes?.filter((volume) => volume.ephemeral) ?? [];
  if (ephemeral.length === 0) return stage.create(pod);
  const schedulingGates = [...(spec.schedulingGates ?? []), { name: "example.com/claims" }];
  const { uid } = (await stage.create({ ...pod, spec: { ...spec, schedulingGates } })).metadata;
  const ownerReferences = [{ apiVersion: "v1", kind: "Pod", name: metadata.name, uid, controller: true }];
  for (const volume of ephemeral)
    await stage.create({
      apiVersion: "v1",
      kind: "PersistentVolumeClaim",
      metadata: { name: `${metadata.name}-${volume.name}`, namespace: metadata.namespace, ownerReferences },
      spec: volume.ephemeral?.volumeClaimTemplate?.spec,
    });
  await sleep(CACHE_LAG_MS);
  return stage.client.patch(pod, { spec: { schedulingGates: spec.schedulingGates ?? null } });
}

/** Binds each of the pod's claims to the volume that the scheduler or the driver has kept for it. */
export async function bindFor(pod: Pod, client: Client): Promise<void> {
  for (const claim of await claimsOf(pod, client)) {
    if (!claim || claim.spec?.volumeName) continue;
    const { items } = await client.send<{ items: PersistentVolume[] }>("GET", "/api/v1/persistentvolumes");
    const volumeName = items.find(({ spec }) => spec?.claimRef?.uid === claim.metadata.uid)?.metadata.name;
    if (volumeName)
      await client.patch(claim, { metadata: { annotations: { [BIND_COMPLETED]: "yes" } }, spec: { volumeName } });
  }
}
