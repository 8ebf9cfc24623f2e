// A chart's values, as the workloads that a chart of the usual kind would render from them.
import type { Path } from "../../model/field.ts";
import { listOf } from "../../model/phrase.ts";
import { type Candidate, type LocatedProblem, noteAt, POD, TEMPLATE } from "../reading/candidate.ts";
import { assumeAround, describeAssumed } from "../reading/fragment.ts";
import type { ObjectSource } from "../reading/object-source.ts";
import { STAND_IN_CONTAINER } from "../schema/pod.ts";
import { type Fields, isFields, valueAt, withValueAt } from "../text/value.ts";
import { type Component, isSet, POD_KEYS, REPLICA_KEYS } from "./helm-components.ts";
import { presetsOf } from "./helm-presets.ts";
import { readStringBlock } from "./string-block.ts";

const STRATEGY_KEYS = ["strategy", "updateStrategy", "deploymentStrategy"];
const BUDGET_KEYS = ["podDisruptionBudget", "pdb"];
const CONTAINER = [...POD, "containers", 0];

/** An object as it is put together from several places in the values. */
interface Assembly {
  value: unknown;
  parts: ObjectSource[];
  /** The keys that gave it something. */
  taken: string[];
}

function nameOf({ path, values }: Component): string | undefined {
  const override = [values.fullnameOverride, values.nameOverride].find((name) => typeof name === "string" && name);
  const words = String(override ?? path.join("-")).replace(/([a-z\d])([A-Z])/g, "$1-$2");
  return words
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.join("-")
    .slice(0, 50)
    .replace(/-$/, "");
}

function assemble(component: Component, root: ObjectSource, name: string, problems: LocatedProblem[]): Assembly {
  const assembly: Assembly = { value: {}, parts: [], taken: [] };
  const written = (path: Path): unknown => valueAt(root.document.value, [...root.path, ...path]);
  /** A key that is not set still says where an edit would write it. */
  function take(path: Path, mount: Path, mayBeText = false): void {
    const outer = { document: root.document, path: [...root.path, ...path] };
    const raw = written(path);
    const isText = mayBeText && typeof raw === "string" && isSet(raw);
    const { value, source } = (isText && readStringBlock(raw, outer, name, problems)) || { value: raw, source: outer };
    assembly.parts.push({ ...source, mount });
    if (!isSet(value) || (isText && typeof value === "string")) return;
    assembly.value = withValueAt(assembly.value, mount, value);
    assembly.taken.push(path.slice(path[0] === "global" ? 0 : component.path.length).join("."));
  }
  const { path, values } = component;
  const autoscaled = valueAt(values, ["autoscaling", "enabled"]) === true;
  const replicaKey = REPLICA_KEYS.find((key) => typeof values[key] === "number") ?? "replicaCount";
  take([...path, ...(autoscaled ? ["autoscaling", "minReplicas"] : [replicaKey])], ["spec", "replicas"]);
  for (const [index, key] of POD_KEYS.entries()) {
    const inherits = !isSet(values[key]) && isSet(written(["global", key]));
    take(inherits ? ["global", key] : [...path, key], [...POD, key], index < 4);
  }
  assembly.value = withValueAt(assembly.value, CONTAINER, STAND_IN_CONTAINER);
  take([...path, "resources"], [...CONTAINER, "resources"], true);
  const strategy = STRATEGY_KEYS.find(
    (key) => isFields(values[key]) && !/partition|OnDelete/.test(JSON.stringify(values[key])),
  );
  if (strategy) take([...path, strategy], ["spec", "strategy"]);
  return assembly;
}

function budgetOf({ path, values }: Component, root: ObjectSource, workload: Fields): Candidate[] {
  const key = BUDGET_KEYS.find((each) => isFields(values[each]));
  const budget = values[key ?? ""];
  if (!key || !isFields(budget) || (budget.enabled ?? budget.create) === false) return [];
  const limit = ["maxUnavailable", "minAvailable"].find((each) => isSet(budget[each]));
  if (!limit) return [];
  const spec = { [limit]: budget[limit], selector: valueAt(workload, ["spec", "selector"]) };
  const at = { document: root.document, path: [...root.path, ...path, key] };
  const parts = ["maxUnavailable", "minAvailable"].map((each) => ({
    ...at,
    path: [...at.path, each],
    mount: ["spec", each],
  }));
  const value = { apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata: workload.metadata, spec };
  return [{ kind: "PodDisruptionBudget", value, source: { ...at, parts, readOnly: true } }];
}

/** One Deployment for each component, and its budget. `freeName` keeps them apart from other workloads. */
export function workloadsOf(
  components: readonly Component[],
  root: ObjectSource,
  freeName: (name: string) => string,
  problems: LocatedProblem[],
): Candidate[] {
  const names = components.map(nameOf);
  return components.flatMap((component, index) => {
    const { path, values } = component;
    const own = names[index];
    const { value, parts, taken } = assemble(component, root, own ?? "app", problems);
    const others = names.filter((name) => name !== undefined && name !== own) as string[];
    const named = own ? withValueAt(value, ["metadata", "name"], freeName(own)) : value;
    let workload = assumeAround(named, undefined, freeName, { others, extraLabels: values.podLabels });
    const at = { document: root.document, path: [...root.path, ...path] };
    const labels = valueAt(workload, [...TEMPLATE, "metadata", "labels"]);
    for (const preset of isSet(values.affinity) ? [] : presetsOf(values, labels)) {
      const mount = [...POD, "affinity", ...preset.path];
      workload = withValueAt(workload, mount, preset.value) as Fields;
      parts.push({ ...at, path: [...at.path, preset.key], mount, readOnly: true });
      taken.push(preset.key);
    }
    const budgets = budgetOf(component, root, workload);
    const keys = listOf([...taken, ...(budgets.length > 0 ? ["the disruption budget"] : [])], 12);
    const message = `These look like Helm values, so a Deployment is assumed: ${describeAssumed(workload)}. It takes ${keys} from here. Whatever else the chart sets is not known; helm template gives the whole.`;
    problems.push(noteAt(at, "info", "assumed-from-values", message));
    return [{ kind: "Deployment", value: workload, source: { ...at, parts, readOnly: true } }, ...budgets];
  });
}
