// Asks the real API server to make each pod of a generated namespace, and records which it refuses.
import { setTimeout as sleep } from "node:timers/promises";
import { parseDocuments, printDocuments } from "../documents.ts";
import { Dice } from "../generator/dice.ts";
import { refusalObjects } from "../generator/refusals.ts";
import { type ApiObject, tolerate } from "../kubernetes/client.ts";
import type { ControlPlane } from "../kubernetes/control-plane.ts";
import type { RefusalsRecording } from "../recording.ts";

/** The admission plugins read a cache, and nothing tells when it has caught up. */
const CACHE_MS = 300;

/** Undefined when the server finds the namespace's own rules invalid. */
export async function recordRefusals(
  { client, version }: ControlPlane,
  seed: number,
): Promise<RefusalsRecording | undefined> {
  const name = `refusals-${seed}`;
  const source = printDocuments(refusalObjects(new Dice(seed, []), name));
  const objects = parseDocuments(source);
  for (const object of objects.filter(({ kind }) => kind !== "Pod")) {
    if (!(await client.create(object as ApiObject).catch(tolerate(422)))) return undefined;
    if (object.kind !== "ResourceQuota") continue;
    // The quota controller's part. From here on, admission keeps the count itself.
    const { hard = {} } = object.spec ?? {};
    await client.setStatus(object, { hard, used: Object.fromEntries(Object.keys(hard).map((entry) => [entry, 0])) });
  }
  const refused: string[] = [];
  for (const pod of objects.filter((object) => object.kind === "Pod")) {
    await sleep(pod.metadata.name === "pod-0" ? CACHE_MS : 10);
    if (!(await client.create(pod).catch(tolerate(403)).catch(tolerate(422)))) refused.push(pod.metadata.name);
  }
  return { name, kubernetes: version, source, refused };
}
