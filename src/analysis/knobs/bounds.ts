// Keeps each knob to the values with which the scenario still runs.
import { SCHEMAS } from "../../manifest/schema/kinds.ts";
import { type Fields, withValueAt } from "../../manifest/text/value.ts";
import { validate } from "../../manifest/validate/validate.ts";
import { isError } from "../../model/diagnostic.ts";
import { idOf } from "../../model/field.ts";
import { LIMITS } from "../../model/limits.ts";
import { isWorkload, type KubeObject, kindOf, ofKind, specOf } from "../../model/objects.ts";
import { bareName } from "../../model/phrase.ts";
import { countOfPool, type NodePool, type Step } from "../../model/scenario.ts";
import type { Knob, KnobValue } from "./knob.ts";

/** What the steps name under this key, such as `node`. */
function named(steps: readonly Step[], key: string): string[] {
  return steps.flatMap((step) => Object(Object.values(step)[0])[key] ?? []);
}

/** The highest of the names `owner-1`, `owner-2` and so on. */
function lastOrdinal(names: readonly string[], owner: string): number {
  const ordinals = names.map((name) => (name.startsWith(`${owner}-`) ? Number(name.slice(owner.length + 1)) : -1));
  return Math.max(-1, ...ordinals.filter(Number.isInteger));
}

function fewestNodes({ metadata, spec }: NodePool, steps: readonly Step[]): number {
  const zones = named(steps, "zone").map((zone) => (spec?.zones ?? []).indexOf(zone) + 1);
  const isNamed = named(steps, "pool").includes(metadata.name);
  return Math.max(Number(isNamed), lastOrdinal(named(steps, "node"), metadata.name), ...zones);
}

/** A step's target must be there when it runs, and the whole must stay within the limits. */
function countRange({ kind, field }: Knob, owner: KubeObject, objects: readonly KubeObject[]): [number, number] {
  const steps = specOf(objects).steps ?? [];
  if (kind === "replicas") {
    const step = owner.kind === "Scenario" ? steps[Number(field.path[2])] : undefined;
    const scaled = step && ("scale" in step ? step.scale.workload : "apply" in step && step.apply.metadata.name);
    const name = isWorkload(owner) ? owner.metadata.name : bareName(scaled || "");
    const later = steps.slice(step ? steps.indexOf(step) : 0);
    return [lastOrdinal(named(later, "pod").map(bareName), name) + 1, Number.POSITIVE_INFINITY];
  }
  const pools = field.path.at(-1) === "count" ? ofKind(objects, "NodePool") : [];
  const pool = pools.find((each) => each === owner);
  if (!pool) return [0, Number.POSITIVE_INFINITY];
  const others = pools.reduce((sum, each) => sum + (each === pool ? 0 : countOfPool(each)), 0);
  return [fewestNodes(pool, steps), LIMITS.nodes - others - ofKind(objects, "Node").length];
}

function isValid({ field, write }: Knob, owner: KubeObject, value: KnobValue): boolean {
  const paths = write && "alongWith" in write ? [field.path, write.alongWith.path] : [field.path];
  const turned = paths.reduce<unknown>((object, path) => withValueAt(object, path, value), owner) as Fields;
  const fromCluster = "metadata" in owner && owner.metadata?.creationTimestamp !== undefined;
  return !validate(turned, SCHEMAS[kindOf(owner)], { fromCluster, annotated: false }).some(isError);
}

/** A slider is cut back from its ends. Every choice of a menu is tried. */
function validValues(knob: Knob, owner: KubeObject, values: readonly KnobValue[]): readonly KnobValue[] {
  const isAllowed = (value: KnobValue): boolean => value === knob.value || isValid(knob, owner, value);
  if (knob.kind === "mode" || knob.kind === "topologyKey" || knob.kind === "rollout") return values.filter(isAllowed);
  return values.slice(values.findIndex(isAllowed), values.findLastIndex(isAllowed) + 1);
}

export function withinBounds(knobs: readonly Knob[], objects: readonly KubeObject[]): Knob[] {
  const wanted = new Set(knobs.map(({ field }) => field.object));
  const owners = new Map(objects.flatMap((object) => (wanted.has(idOf(object)) ? [[idOf(object), object]] : [])));
  return knobs.map((knob) => {
    const owner = owners.get(knob.field.object);
    if (!owner || (knob.write && !("alongWith" in knob.write))) return knob;
    const isCount = knob.kind === "replicas" || knob.kind === "poolSize";
    const [least, most] = isCount ? countRange(knob, owner, objects) : [];
    const counts = knob.values.filter(
      (value) => value === knob.value || !(Number(value) < Number(least) || Number(value) > Number(most)),
    );
    const isCut = counts[0] !== knob.values[0];
    const note = isCut ? `A step names what would be gone below ${least}.` : knob.note;
    return { ...knob, values: validValues(knob, owner, counts), ...(note && { note }) };
  });
}
