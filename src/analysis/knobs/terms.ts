import type { Change } from "../../manifest/patch.ts";
import { within } from "../../model/field.ts";
import type { Requirement } from "../../model/pod.ts";
import { selectorOf } from "../../model/selector.ts";
import { HOSTNAME, PREFERRED, REQUIRED } from "../../model/well-known.ts";
import type { WrittenTemplate } from "../rules/templates.ts";
import { type NodeTerm, type PodTerm, type SpreadTerm, shortKey, termsOf } from "../rules/terms.ts";
import type { Knob } from "./knob.ts";
import { countsAround, WEIGHTS } from "./ranges.ts";

type Turnable = PodTerm | NodeTerm | SpreadTerm;
export type OwnKnob = Omit<Knob, "group">;

const VERBS = { podAffinity: "near", podAntiAffinity: "avoid", nodeAffinity: "on", spread: "spread" };
const MODES = ["required", "preferred"];
const SPREAD_MODES = ["DoNotSchedule", "ScheduleAnyway"];
const FULL_WEIGHT = 100;

/** A word or two for what is selected: `cache`, `not a`, `no service`. */
function targetOf(requirements: readonly Requirement[] | null): string {
  if (!requirements) return "nothing";
  const telling = requirements.find(({ values }) => values?.length) ?? requirements[0];
  if (!telling) return "all";
  const key = shortKey(telling.key);
  const value = telling.values?.slice(0, 3).join(" or ") ?? "";
  const word = /^(true|false|yes|no|\d*)$/.test(value) ? `${key} ${value}`.trim() : value;
  const words = { In: word, NotIn: `not ${word}`, Exists: key, DoesNotExist: `no ${key}`, Gt: key, Lt: key };
  return words[telling.operator];
}

function nameOf(entry: Turnable): string {
  const selector =
    entry.kind === "nodeAffinity"
      ? [...(entry.term.matchExpressions ?? []), ...(entry.term.matchFields ?? [])]
      : selectorOf(entry.term.labelSelector);
  return `${VERBS[entry.kind]} ${targetOf(selector)}`;
}

/** Moves a term, with its comments, from the required list to the end of the preferred one, or back. */
function flipChanges(
  { spec, specField }: WrittenTemplate,
  { kind, weight, field, termField }: PodTerm | NodeTerm,
): Change[] {
  const required = within(specField, "affinity", kind, REQUIRED);
  const preferred = within(specField, "affinity", kind, PREFERRED);
  const isNodeTerm = kind === "nodeAffinity";
  const requiredTerms = isNodeTerm
    ? spec.affinity?.[kind]?.[REQUIRED]?.nodeSelectorTerms
    : spec.affinity?.[kind]?.[REQUIRED];
  const requiredCount = requiredTerms?.length ?? 0;
  const preferredCount = spec.affinity?.[kind]?.[PREFERRED]?.length ?? 0;
  if (weight !== undefined) {
    const list = isNodeTerm ? within(required, "nodeSelectorTerms") : required;
    return [
      { op: "move", field: termField, to: [...list.path, requiredCount] },
      { op: "remove", field: preferredCount === 1 ? preferred : field },
    ];
  }
  const changes: Change[] = [
    { op: "append", field: preferred, value: { weight: FULL_WEIGHT } },
    { op: "move", field, to: [...preferred.path, preferredCount, isNodeTerm ? "preference" : "podAffinityTerm"] },
  ];
  return requiredCount === 1 ? [...changes, { op: "remove", field: required }] : changes;
}

function knobsOfTerm(
  template: WrittenTemplate,
  entry: Turnable,
  id: string,
  label: string,
  keys: readonly string[],
): OwnKnob[] {
  const knobs: OwnKnob[] = [];
  const add = (kind: Knob["kind"], suffix: string, rest: Omit<OwnKnob, "id" | "kind" | "label">): void => {
    knobs.push({ id: `${id}.${kind}`, kind, label: `${label}${suffix}`, ...rest });
  };
  const { field } = entry;
  if (entry.kind === "spread") {
    add("mode", "", {
      value: entry.term.whenUnsatisfiable,
      values: SPREAD_MODES,
      field: within(field, "whenUnsatisfiable"),
    });
  } else {
    const value = entry.weight === undefined ? "required" : "preferred";
    add("mode", "", { value, values: MODES, field, write: { flip: flipChanges(template, entry) } });
  }
  if (entry.kind !== "nodeAffinity") {
    const value = entry.term.topologyKey;
    const keyField = within(entry.kind === "spread" ? field : entry.termField, "topologyKey");
    add("topologyKey", ", topology key", {
      value,
      values: keys.includes(value) ? keys : [...keys, value],
      field: keyField,
    });
  }
  if (entry.kind === "spread") {
    const value = entry.term.maxSkew;
    add("maxSkew", ", max skew", { value, values: countsAround(value, 1), field: within(field, "maxSkew") });
  } else if (entry.weight !== undefined) {
    add("weight", ", weight", { value: entry.weight, values: WEIGHTS, field: within(field, "weight") });
  }
  return knobs;
}

/** Terms are named and ordered by what they select, so one keeps its id and its place when it changes lists. */
export function termKnobs(template: WrittenTemplate, topologyKeys: readonly string[]): OwnKnob[] {
  const named = termsOf(template)
    .filter((entry) => entry.kind !== "nodeSelector" && entry.kind !== "toleration")
    .map((entry) => {
      const name = nameOf(entry);
      const key = entry.kind === "nodeAffinity" || entry.term.topologyKey === HOSTNAME ? "" : entry.term.topologyKey;
      return { entry, name, rank: `${Object.keys(VERBS).indexOf(entry.kind)} ${name}\n${key}` };
    })
    .sort((a, b) => Number(a.rank > b.rank) - Number(a.rank < b.rank));
  return named.flatMap(({ entry, name }, index) => {
    const ordinal = index - named.findIndex((other) => other.name === name) + 1;
    const label = ordinal > 1 ? `${name} ${ordinal}` : name;
    return knobsOfTerm(template, entry, label.replaceAll(" ", "-"), label, topologyKeys);
  });
}
