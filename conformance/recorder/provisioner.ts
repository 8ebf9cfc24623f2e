import type { Node, Pod } from "../../src/model/objects.ts";
import type { Requirement } from "../../src/model/pod.ts";
import type { PersistentVolumeClaim } from "../../src/model/storage.ts";
import { BETA_ZONE, BIND_COMPLETED, ZONE } from "../../src/model/well-known.ts";
import { labelled, volumeOf } from "../generator/volumes.ts";
import { coreObject, tolerate } from "../kubernetes/client.ts";
import type { Stage } from "./stage.ts";

const SELECTED_NODE = "volume.kubernetes.io/selected-node";

/** As in the scheduler, a beta label overrules the other. */
function sameZoneAs({ metadata: { labels } }: Node): Requirement[][] | undefined {
  const zone = labels?.[BETA_ZONE] ?? labels?.[ZONE];
  if (!zone) return undefined;
  return [[labelled(BETA_ZONE, zone)], [labelled(ZONE, zone), { key: BETA_ZONE, operator: "DoesNotExist" }]];
}

/** Plays a zonal disk driver: once the scheduler has chosen a node for a claim, it gets a volume in that zone. */
export async function provisionFor(pod: Pod, stage: Stage): Promise<void> {
  const { client } = stage;
  for (const { persistentVolumeClaim } of pod.spec.volumes ?? []) {
    if (!persistentVolumeClaim) continue;
    const claim = await client
      .get<PersistentVolumeClaim>(
        coreObject("PersistentVolumeClaim", persistentVolumeClaim.claimName, pod.metadata.namespace),
      )
      .catch(tolerate(404));
    const nodeName = claim?.metadata.annotations?.[SELECTED_NODE];
    if (!nodeName || claim.spec?.volumeName) continue;
    const node = await client.get<Node>(coreObject("Node", nodeName));
    const volume = await stage.create(volumeOf(claim, { terms: sameZoneAs(node) }));
    await client.patch(claim, {
      metadata: { annotations: { [BIND_COMPLETED]: "yes" } },
      spec: { volumeName: volume.metadata.name },
    });
  }
}
