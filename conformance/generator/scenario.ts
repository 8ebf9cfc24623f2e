// Random scenarios that the real API server accepts. The same family and seed give the same one.
import type { KubeObject, Namespace, Service } from "../../src/model/objects.ts";
import { printDocuments } from "../documents.ts";
import type { NamedScenario } from "../recording.ts";
import { admissionObjects } from "./admission.ts";
import { storageObjects } from "./claims.ts";
import { configuration, samplingConfiguration } from "./configuration.ts";
import { Dice, present } from "./dice.ts";
import { FAMILIES, FAMILY_NAMES, type Family } from "./families.ts";
import { nodes } from "./nodes.ts";
import { arrival, listedPod } from "./pods.ts";
import { contest } from "./preemption.ts";
import { APPS, nodeName } from "./vocabulary.ts";

export interface GeneratedScenario extends NamedScenario {
  objects: KubeObject[];
}

function namespace(name: string, env: string): Namespace {
  return { apiVersion: "v1", kind: "Namespace", metadata: { name, labels: { env } } };
}

/** A Service brings the built-in spreading to the pods that it selects. */
function service(dice: Dice): Service {
  const spec = { selector: { app: dice.pick(...APPS) }, ports: [{ port: 80 }] };
  return { apiVersion: "v1", kind: "Service", metadata: { name: "entry" }, spec };
}

function ordinaryPods(dice: Dice, nodeCount: number): KubeObject[] {
  const listed = dice.times(0, dice.allows("leaving") ? 14 : 8, (index) =>
    listedPod(dice, `p${index}`, nodeName(dice.int(0, nodeCount - 1))),
  );
  return [...listed, ...dice.times(3, 5, (index) => arrival(dice, `w${index}`)).flat()];
}

export function generate(family: Family, seed: number): GeneratedScenario {
  const dice = new Dice(Math.imul(seed, 2654435761) + FAMILY_NAMES.indexOf(family) * 7919, FAMILIES[family]);
  const cluster = nodes(dice);
  const objects = present<KubeObject>(
    dice.feature("config", 1, () => configuration(dice)),
    dice.feature("sampling", 1, () => samplingConfiguration(dice)),
    namespace("team-a", "prod"),
    namespace("team-b", "dev"),
    dice.maybe(0.4, () => service(dice)),
    ...(dice.allows("admission") ? admissionObjects(dice) : []),
    ...cluster,
    ...(dice.allows("storage") ? storageObjects(dice, cluster) : []),
    ...(dice.allows("preemption") ? contest : ordinaryPods)(dice, cluster.length),
  );
  return { name: `${family}-${seed}`, source: printDocuments(objects), objects };
}
