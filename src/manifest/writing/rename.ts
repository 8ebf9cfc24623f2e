// Replaces names and label values word by word, so that names made from others, such as web-0 from web, still agree.
import type { KubeObject } from "../../model/objects.ts";
import { type Rewording, strip } from "../dumps/strip.ts";
import { LEGACY_AFFINITY } from "../schema/annotations.ts";
import { DURATION, TIMESTAMP } from "../schema/formats.ts";

/** An address counts as one word. */
const WORD = /(?<![a-z\d])\d{1,3}(?:[-.]\d{1,3}){3}(?![a-z\d])|[a-z\d]+/gi;

/** Words that Kubernetes gives a meaning, ordinals, and single letters such as a zone's. */
const KEPT_WORD = new RegExp(
  `^(?:[a-z]|\\d{1,5}|0\\.0\\.0\\.0|${`default kube system scheduler cluster node critical linux windows amd64 arm64 true false
  app latest pod template hash controller revision`
    .split(/\s+/)
    .join("|")})$`,
);

const PUBLIC_KEY =
  /^(?:[\w-]+\.)*(?:kubernetes\.io|k8s\.io|amazonaws\.com|google\.com|gke\.io|azure\.com|karpenter\.sh|nvidia\.com)\/[\w.-]+$/;

/** Fields whose values are Kubernetes' vocabulary although the schema lists no choices. */
const VOCABULARY: ReadonlySet<string> = new Set([
  "apiVersion",
  "kind",
  "type",
  "status",
  "reason",
  "phase",
  "medium",
  "expander",
]);

/** In the scheduler's configuration, these name plugins and resources. */
const CONFIGURED: ReadonlySet<string> = new Set(["name", "ignoredResources", "ignoredResourceGroups"]);

function rewordingFor({ kind }: KubeObject, rename: (text: string) => string): Rewording {
  return {
    key: (text, { values }) =>
      values.type === "scalar" || values.type === "list" || PUBLIC_KEY.test(text) ? text : rename(text),
    value(text, { choices, format }, field) {
      if (field === "message") return "";
      if (choices || format === TIMESTAMP || format === DURATION || VOCABULARY.has(field)) return text;
      if (kind === "KubeSchedulerConfiguration" && CONFIGURED.has(field)) return text;
      const isImage = field === "image" || field === "names";
      // Gt and Lt compare whole numbers.
      return (!isImage && PUBLIC_KEY.test(text)) || /^-?\d{1,9}$/.test(text) ? text : rename(text);
    },
  };
}

/** Its rules stand in `spec.affinity` if they count, so the annotation can go. */
function withoutOldAnnotation<Kept extends KubeObject>(object: Kept): Kept {
  return JSON.parse(JSON.stringify(object), (key, value: unknown) => (key === LEGACY_AFFINITY ? undefined : value));
}

export interface Renaming {
  objects: KubeObject[];
  /** For a name that the run made, such as a pod's. */
  rename(text: string): string;
}

/** Stripped copies. The new words sort as the old ones did. */
export function renameAll(objects: readonly KubeObject[]): Renaming {
  const words = new Set<string>();
  function collect(text: string): string {
    for (const [word] of text.matchAll(WORD)) if (!KEPT_WORD.test(word)) words.add(word);
    return text;
  }
  const plain = objects.map((object) => withoutOldAnnotation(strip(object)));
  for (const object of plain) strip(object, rewordingFor(object, collect));
  const width = String(words.size).length;
  const aliases = new Map([...words].sort().map((word, index) => [word, `x${String(index + 1).padStart(width, "0")}`]));
  const rename = (text: string): string => text.replace(WORD, (word) => aliases.get(word) ?? word);
  return { objects: plain.map((object) => strip(object, rewordingFor(object, rename))), rename };
}
