// A workload that is written only in part: a patch without its base, or a snippet with lines cut out.
import type { Path } from "../../model/field.ts";
import type { Candidate } from "../reading/candidate.ts";
import { POD, TEMPLATE } from "../reading/candidate.ts";
import { assumeAround } from "../reading/fragment.ts";
import type { ObjectSource } from "../reading/object-source.ts";
import { STAND_IN_CONTAINER } from "../schema/pod.ts";
import { type Fields, isFields, startsWith, valueAt, withValueAt } from "../text/value.ts";
import { POD_KEYS } from "./helm-components.ts";
import { lacksImages, lacksSelector, podPathOf, SELECTING } from "./incomplete.ts";
import { mergeInto } from "./strategic-merge.ts";

const AFFINITY_KEYS = ["nodeAffinity", "podAffinity", "podAntiAffinity"];

/** With so much missing that it is no slip: nobody forgets the selector, the labels and the image all at once. */
export function isLonePatch(candidate: Candidate): boolean {
  const { value } = candidate;
  const isMisindented = [...POD_KEYS, "containers"].some(
    (key) => valueAt(value, ["spec", key]) ?? valueAt(value, [...TEMPLATE, key]),
  );
  const hasLabels = valueAt(value, [...TEMPLATE, "metadata", "labels"]) !== undefined;
  return (
    lacksSelector(candidate) && isFields(value.spec) && !isMisindented && !hasLabels && lacksImages(candidate, POD)
  );
}

interface Stray {
  path: Path;
  mount: Path;
}

/** The pod's fields that stand elsewhere, because the keys that lead to them were cut. */
function straysIn(value: unknown, pod: Path, path: Path = []): Stray[] {
  if (!isFields(value) || path.at(-1) === "labels" || path.at(-1) === "annotations") return [];
  return Object.entries(value).flatMap(([key, child]): Stray[] => {
    const here = [...path, key];
    const isRule = [...POD_KEYS, "containers"].includes(key);
    if (!isRule && !AFFINITY_KEYS.includes(key)) return straysIn(child, pod, here);
    const mount = isRule ? [...pod, key] : [...pod, "affinity", key];
    return here.length === mount.length && startsWith(here, mount) ? [] : [{ path: here, mount }];
  });
}

/** Puts the pod's fields of a snippet where they belong. `piece` is the snippet's own value, or a later run of its lines. */
export function takeStrays(candidate: Candidate, piece: unknown, written: ObjectSource, mount: Path = []): boolean {
  const pod = podPathOf(candidate);
  const isOwn = piece === candidate.value;
  const strays = pod ? straysIn(piece, pod, isOwn ? [] : ["cut"]) : [];
  for (const stray of strays) {
    const path = isOwn ? stray.path : stray.path.slice(1);
    if (isOwn) candidate.value = withValueAt(candidate.value, path, undefined) as Fields;
    const source = { document: written.document, path: [...written.path, ...path.slice(mount.length)] };
    mergeInto(candidate, valueAt(piece, path), source, stray.mount);
  }
  return strays.length > 0;
}

/** Fills in the name, selector, labels, containers and images that are missing. */
export function complete(candidate: Candidate, freeName: (name: string) => string): void {
  const pod = podPathOf(candidate);
  if (!pod) return;
  let value: unknown = candidate.value;
  if (SELECTING.includes(candidate.kind)) value = assumeAround(value, undefined, freeName);
  if (candidate.kind === "DaemonSet") value = withValueAt(value, ["spec", "replicas"], undefined);
  if (!valueAt(value, ["metadata", "name"])) value = withValueAt(value, ["metadata", "name"], freeName("app"));
  const written = valueAt(value, [...pod, "containers"]) ?? [{}];
  const filled = (container: unknown, index: number): unknown => {
    if (!isFields(container)) return container;
    const name = container.name ?? `${STAND_IN_CONTAINER.name}${index || ""}`;
    return { ...container, name, image: container.image ?? STAND_IN_CONTAINER.image };
  };
  if (Array.isArray(written)) value = withValueAt(value, [...pod, "containers"], written.map(filled));
  candidate.value = value as Fields;
}
