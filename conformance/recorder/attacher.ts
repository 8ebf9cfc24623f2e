// Plays the half of a disk driver that attaches. The real attach-detach controller decides when, and where.
import type { Pod } from "../../src/model/objects.ts";
import type { PersistentVolumeClaim } from "../../src/model/storage.ts";
import { type ApiObject, type Client, tolerate } from "../kubernetes/client.ts";
import { claimsOf } from "./provisioner.ts";

/** The controller leaves alone a node that does not have this. */
export const CONTROLLER_ATTACHES = { "volumes.kubernetes.io/controller-managed-attach-detach": "true" };

interface VolumeAttachment extends ApiObject {
  spec: { nodeName: string; source: { persistentVolumeName: string } };
  status?: { attached?: boolean };
}

async function attachments(client: Client): Promise<VolumeAttachment[]> {
  const path = "/apis/storage.k8s.io/v1/volumeattachments";
  const { items } = await client.send<{ items: VolumeAttachment[] }>("GET", path);
  return items.map((item) => ({ ...item, apiVersion: "storage.k8s.io/v1", kind: "VolumeAttachment" }));
}

export async function attachAll(client: Client): Promise<void> {
  for (const attachment of await attachments(client))
    if (!attachment.status?.attached) await client.setStatus(attachment, { attached: true }).catch(tolerate(404));
}

/** A kubelet starts a pod once each of its claims is bound, and attached to its node. */
export async function hasVolumes(pod: Pod, client: Client): Promise<boolean> {
  const claims = await claimsOf(pod, client);
  if (claims.length === 0) return true;
  const here = (await attachments(client)).filter(
    ({ spec, status }) => spec.nodeName === pod.spec.nodeName && status?.attached,
  );
  const isHere = (claim: PersistentVolumeClaim | undefined): boolean =>
    here.some(({ spec }) => spec.source.persistentVolumeName === claim?.spec?.volumeName);
  return claims.every(isHere);
}
