import type { Node, Pod } from "../../src/model/objects.ts";
import type { Requirement } from "../../src/model/pod.ts";
import type { PersistentVolumeClaim } from "../../src/model/storage.ts";
import { BETA_ZONE, SELECTED_NODE, ZONE } from "../../src/model/well-known.ts";
import { labelled, volumeOf } from "../generator/volumes.ts";
import { type Client, coreObject, type Stored, tolerate } from "../kubernetes/client.ts";

type Claim = Stored<PersistentVolumeClaim>;

/** As in the scheduler, a beta label overrules the other. */
function sameZoneAs({ metadata: { labels } }: Node): Requirement[][] | undefined {
  const zone = labels?.[BETA_ZONE] ?? labels?.[ZONE];
  if (!zone) return undefined;
  return [[labelled(BETA_ZONE, zone)], [labelled(ZONE, zone), { key: BETA_ZONE, operator: "DoesNotExist" }]];
}

/** Undefined for one that does not exist yet. */
export function claimsOf({ metadata, spec }: Pod, client: Client): Promise<(Claim | undefined)[]> {
  const names = (spec.volumes ?? []).flatMap(({ name, ephemeral, persistentVolumeClaim }) =>
    ephemeral ? `${metadata.name}-${name}` : (persistentVolumeClaim?.claimName ?? []),
  );
  return Promise.all(
    names.map((name) =>
      client
        .get<PersistentVolumeClaim>(coreObject("PersistentVolumeClaim", name, metadata.namespace))
        .catch(tolerate(404)),
    ),
  );
}

/** Plays a zonal disk driver: once the scheduler has chosen a node for a claim, it gets a volume in that zone. */
export async function provisionFor(pod: Pod, client: Client, maker: Pick<Client, "create"> = client): Promise<void> {
  for (const claim of await claimsOf(pod, client)) {
    const nodeName = claim?.metadata.annotations?.[SELECTED_NODE];
    if (!nodeName || claim.spec?.volumeName) continue;
    const node = await client.get<Node>(coreObject("Node", nodeName));
    const { spec, ...head } = volumeOf(claim, { terms: sameZoneAs(node) });
    const { uid } = claim.metadata;
    await maker.create({
      ...head,
      metadata: { name: `pvc-${uid}` },
      spec: { ...spec, csi: { ...spec?.csi, volumeHandle: uid }, claimRef: { ...spec?.claimRef, uid } },
    });
  }
}
