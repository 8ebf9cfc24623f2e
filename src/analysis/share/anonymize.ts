import { readDump, writeDump } from "../../manifest/dumps/dump.ts";
import { standInFor } from "../../manifest/reading/pod-bearing.ts";
import { renderDocuments } from "../../manifest/text/render.ts";
import { renameAll } from "../../manifest/writing/rename.ts";
import { idOf } from "../../model/field.ts";
import { type KubeObject, ofKind } from "../../model/objects.ts";
import type { Outcome } from "../../model/outcome.ts";
import { isMade, provenanceOf } from "../../model/provenance.ts";
import { API_VERSION, type Scenario } from "../../model/scenario.ts";
import type { Task } from "../../model/task.ts";
import { load, type ScenarioSource } from "../run/load.ts";
import type { Loaded } from "../run/loaded.ts";

export interface Anonymized extends ScenarioSource {
  /** Checked by running it. False when something other than a tie turned on a name. */
  samePlacement: boolean;
}

/** Ties are drawn from the names, so each winner is written down. Free text goes. */
function pinned(scenario: Scenario | undefined, { decisions }: Outcome): Scenario {
  const { title: _title, lesson: _lesson, kinds: _kinds, ...spec } = scenario?.spec ?? {};
  const wins = decisions.toReversed().flatMap(({ pod, node }) => (node === null ? [] : [[pod, node] as const]));
  return { apiVersion: API_VERSION, kind: "Scenario", spec: { ...spec, ties: Object.fromEntries(wins) } };
}

function placementOf({ pods }: Outcome, rename: (name: string) => string): string {
  return pods
    .map(({ pod, node }) => rename(`${pod} ${node ?? ""}`))
    .sort()
    .join();
}

function* renamed(
  { manifest }: Loaded,
  before: Outcome,
  scenario: Scenario,
  dump?: string,
): Task<Anonymized | undefined> {
  // What an operator makes is made again, unless only the Scenario knew its resource's kind.
  const ids = new Set(manifest.objects.map(idOf));
  const isMadeAgain = (object: KubeObject): boolean => isMade(object) && ids.has(provenanceOf(object).madeBy!.resource);
  const originals = [
    ...manifest.objects.filter((object) => object.kind !== "Scenario" && !isMadeAgain(object)),
    scenario,
  ];
  const { objects, rename } = renameAll(originals, [
    ...before.nodes.map(({ name }) => name),
    ...before.pods.map(({ pod }) => pod),
  ]);
  const unread = manifest.unread.map(({ may }, index) =>
    standInFor({ apiVersion: "example.com/v1", kind: "Unread", metadata: { name: `unread-${index + 1}` } }, may),
  );

  const imported = readDump(dump).indexOf;
  const wasImported = (_: KubeObject, index: number): boolean => imported.has(idOf(originals[index]!));
  const belongsInText = (object: KubeObject, index: number): boolean =>
    !wasImported(object, index) || manifest.isInText(idOf(originals[index]!));
  const source = {
    text: renderDocuments([...objects.filter(belongsInText), ...unread]),
    ...(dump && { dump: writeDump(objects.filter(wasImported)) }),
  };
  const outcome = (yield* load(source)).simulation?.outcome;
  return outcome && { ...source, samePlacement: placementOf(outcome, String) === placementOf(before, rename) };
}

const MOST_SEEDS = 40;
/** The search for a seed stops once its runs have placed this many pods. */
const MOST_PODS = 20_000;

/**
 * The scenario with every private word replaced, and without comments or unread fields. Undefined if it has
 * errors, or would have once renamed.
 */
export function* anonymize(loaded: Loaded, { dump }: ScenarioSource): Task<Anonymized | undefined> {
  if (!loaded.simulation) return undefined;
  const { outcome } = loaded.simulation;
  const scenario = pinned(ofKind(loaded.manifest.objects, "Scenario")[0], outcome);
  const first = yield* renamed(loaded, outcome, scenario, dump);
  if (!first || first.samePlacement) return first;
  // Which of two equal pods a rollout removes is drawn from the names too, and only the seed can steer that.
  for (let seed = 1; seed <= Math.min(MOST_SEEDS, MOST_PODS / outcome.pods.length); seed++) {
    const attempt = yield* renamed(loaded, outcome, { ...scenario, spec: { ...scenario.spec, seed } }, dump);
    if (attempt?.samePlacement) return attempt;
  }
  return first;
}
