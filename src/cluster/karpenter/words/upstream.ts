// The texts of Karpenter's own events.
import { DO_NOT_DISRUPT } from "../../../model/karpenter.ts";
import { type Amounts, formatAmount } from "../../../model/quantity.ts";
import { formatTaint } from "../../../model/taint.ts";
import { FEWEST_SPOT_TYPES, LEAST_SCORE } from "../disruption/consolidation.ts";
import type { Stay } from "../disruption/stay.ts";
import { WELL_KNOWN } from "../labels.ts";
import type { PodError, TypeTests, UnmetDemand } from "../provisioning/pod-error.ts";
import { type Conflict, formatRequirements, formatValueSet } from "../requirements.ts";

const MOST_COUNTS = 25;

function formatAmounts(amounts: Amounts): string {
  const entries = [...amounts].filter(([, amount]) => amount > 0).sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify(Object.fromEntries(entries.map(([name, amount]) => [name, formatAmount(name, amount)])));
}

function formatDemand({ requirements, least, most }: UnmetDemand): string {
  const [low, high] = [formatAmounts(least), formatAmounts(most)];
  return `requirements=${formatRequirements(requirements)}, resources=${low === high ? low : `min=${low}, max=${high}`}`;
}

function formatConflict({ wanted, held }: Conflict): string {
  if (!held) return `label "${wanted.key}" does not have known values`;
  return `key ${wanted.key}, ${formatValueSet(wanted)} not in ${formatValueSet(held)}`;
}

/** Which of the three tests no type passed, or else which two some type passed together. */
function formatTests(tests: readonly TypeTests[]): string {
  const passed = (...names: (keyof TypeTests)[]): boolean => tests.some((test) => names.every((name) => test[name]));
  const failed = [
    !passed("requirements") && ["met the scheduling requirements", "met all requirements"],
    !passed("resources") && ["had enough resources", "has enough resources"],
    !passed("offering") && ["had a required offering", "has the required offering"],
  ].filter((phrases) => phrases !== false);
  if (failed.length > 0) return failed.map(([among, alone]) => (failed.length > 1 ? among : alone)).join(" or ");
  if (passed("resources", "offering"))
    return "which had enough resources and the required offering met the scheduling requirements";
  if (passed("requirements", "offering"))
    return "which met the scheduling requirements and the required offering had the required resources";
  return "met the requirements/resources/offering tuple";
}

function formatMinValues(keys: readonly string[]): string {
  return `minValues requirement is not met for label(s) (label(s)=[${keys.join(" ")}])`;
}

function formatError(error: PodError): string {
  switch (error.kind) {
    case "opted-out":
      return "configured to not run on a Karpenter provisioned node";
    case "restricted-label":
      return `using label ${error.key} is not allowed as it might interfere with the internal provisioning logic; specify a well known label: [${WELL_KNOWN.join(" ")}], or a custom label that does not use a restricted domain: [karpenter.sh]`;
    case "match-fields":
      return "node selector term with matchFields is not supported";
    case "capacity-type":
      return `no valid values found in [${error.values.join(" ")}] for karpenter.sh/capacity-type, expected one of: [on-demand reserved spot]`;
    case "volume":
      return `failed to validate pvc (PersistentVolumeClaim=${error.claim})`;
    case "devices":
      return "pod has Dynamic Resource Allocation requirements that are not yet supported by Karpenter";
    case "no-pools":
      return "no dynamic nodepools found";
    case "no-types":
      return "nodepool requirements filtered out all available instance types";
    case "node-limit":
      return `node limits have been exhausted for nodepool (NodePool=${error.pool})`;
    case "limits":
      return `all available instance types exceed limits for nodepool (NodePool=${error.pool})`;
    case "taints":
      return error.taints.map((taint) => `did not tolerate taint (taint=${formatTaint(taint)})`).join("; ");
    case "incompatible": {
      const opening = {
        pod: "incompatible requirements, ",
        volume: "incompatible volume requirements, ",
        topology: "",
      };
      return opening[error.of] + formatConflict(error.conflict);
    }
    case "topology": {
      const { type, counts, podDomains, nodeDomains } = error;
      const shown = [...counts].map(([domain, count]) => `${domain}: ${count}`).sort();
      if (shown.length > MOST_COUNTS) shown.splice(MOST_COUNTS, Infinity, `and ${counts.size - MOST_COUNTS} other(s)`);
      return `unsatisfiable topology constraint for ${type}, key=${podDomains.key} (counts = ${shown.join(", ")}, podDomains = ${formatValueSet(podDomains)}, nodeDomains = ${formatValueSet(nodeDomains)}`;
    }
    case "no-instance-type":
      return `no instance type ${formatTests(error.tests)}, ${formatDemand(error.demand)}`;
    case "min-values":
      return `${formatMinValues(error.keys)}, ${formatDemand(error.demand)}`;
    case "uninitialized":
      return `would schedule against uninitialized node/${error.node}`;
  }
}

export function failureText(errors: readonly PodError[]): string {
  return `Failed to schedule pod, ${errors.map(formatError).join("; ")}`;
}

/** Karpenter gives no event for a static pool, a wait or a low score, so those three texts are ours. */
function eventText(stay: Stay, pool: string): string {
  switch (stay.kind) {
    case "uninitialized":
      return "Node isn't initialized";
    case "deleting":
      return "Node is deleting or marked for deletion";
    case "nominated":
      return "Node is nominated for a pending pod";
    case "node-annotation":
      return `Disruption is blocked through the "${DO_NOT_DISRUPT}" annotation`;
    case "no-pool":
      return `NodePool not found (NodePool=${pool})`;
    case "pod-annotation":
      return `Pod has "${DO_NOT_DISRUPT}" annotation (Pod=${stay.pod.key})`;
    case "pod-budget": {
      const names = stay.budgets.map(({ name }) => name).join(" ");
      if (stay.budgets.length > 1) return `Eviction does not support multiple PDBs (PodDisruptionBudget(s)=[${names}])`;
      return `Pdb prevents pod evictions (PodDisruptionBudget=[${names}])`;
    }
    case "unknown-type":
      return `Instance Type "${stay.type}" not found`;
    case "no-label":
      return `Node does not have label "${stay.key}"`;
    case "never":
      return `NodePool "${pool}" has consolidation disabled`;
    case "not-empty":
      return `NodePool "${pool}" has consolidation policy WhenEmpty, but node is not empty`;
    case "pool-budget":
      return `No allowed disruptions for disruption reason ${stay.reason} due to blocking budget`;
    case "unschedulable": {
      const listed = stay.refused.map(({ pod, errors }) => `${pod.key} => ${errors.map(formatError).join("; ")} `);
      const others = stay.count - listed.length;
      return `Not all pods would schedule, ${listed.join("")}${others > 0 ? ` and ${others} other(s)` : ""}`;
    }
    case "several-claims":
      return `Can't remove without creating ${stay.count} candidates`;
    case "spot-to-spot":
      return "SpotToSpotConsolidation is disabled, can't replace a spot node with a spot node";
    case "few-spot-types":
      return `SpotToSpotConsolidation requires ${FEWEST_SPOT_TYPES} cheaper instance type options than the current candidate to consolidate, got ${stay.count}`;
    case "min-values":
      return `Filtering by price: ${formatMinValues(stay.keys)}`;
    case "none-cheaper":
      return "Can't replace with a cheaper node";
    case "static-pool":
      return `NodePool "${pool}" is static`;
    case "too-soon":
      return "Node is within consolidateAfter";
    case "not-worth-it":
      return `Balanced score ${stay.score.toFixed(2)} is below ${LEAST_SCORE}`;
  }
}

/** A drifted node can have an event from each of two methods. */
export function stayText(stay: Stay, pool: string): string {
  return stay.earlier ? `${eventText(stay, pool)}; ${stayText(stay.earlier, pool)}` : eventText(stay, pool);
}
