// Spreading a workload out, or drawing it together.

import type { Change } from "../../../manifest/patch.ts";
import { within } from "../../../model/field.ts";
import { HOSTNAME, POD_TEMPLATE_HASH, PREFERRED, REQUIRED } from "../../../model/well-known.ts";
import { domainNoun, domainsNoun } from "../../rules/sentence.ts";
import type { WrittenTemplate } from "../../rules/templates.ts";
import { termsOf } from "../../rules/terms.ts";
import { selectorFor } from "./disruption.ts";
import { nameOf } from "./failing-run.ts";
import { type Remedy, set, together } from "./remedy.ts";
import { modeChanges } from "./rules.ts";

function addingTerm(
  template: WrittenTemplate,
  kind: "podAffinity" | "podAntiAffinity",
  mode: "required" | "preferred",
  topologyKey: string,
): Change[] {
  const podAffinityTerm = { topologyKey, labelSelector: selectorFor(template) };
  const field = within(template.specField, "affinity", kind, mode === "required" ? REQUIRED : PREFERRED);
  return [{ op: "append", field, value: mode === "required" ? podAffinityTerm : { weight: 100, podAffinityTerm } }];
}

/** A written preference is hardened, rather than doubled by a new term. */
function requiring(
  template: WrittenTemplate,
  kind: "podAffinity" | "podAntiAffinity",
  topologyKey: string,
): Change[][] {
  const written = termsOf(template).filter(
    (term) => term.kind === kind && term.weight !== undefined && term.term.topologyKey === topologyKey,
  );
  return [
    ...written.map((term) => modeChanges({ template, term }, "required")),
    addingTerm(template, kind, "required", topologyKey),
  ];
}

export function spreadingRemedies(template: WrittenTemplate, topologyKey: string): Remedy[] {
  const { owner, spec, specField } = template;
  const [name, domain, domains] = [nameOf(template), domainNoun(topologyKey), domainsNoun(topologyKey)];
  const list = within(specField, "topologySpreadConstraints");
  const written =
    spec.topologySpreadConstraints?.findIndex((constraint) => constraint.topologyKey === topologyKey) ?? -1;
  const constraint = {
    maxSkew: 1,
    topologyKey,
    whenUnsatisfiable: "DoNotSchedule",
    labelSelector: selectorFor(template),
    // Cordoned nodes and old revisions would otherwise count, and hold up drains and skew rollouts.
    nodeTaintsPolicy: "Honor",
    ...(owner.kind === "Deployment" && { matchLabelKeys: [POD_TEMPLATE_HASH] }),
  };
  const even = {
    title: `Spread ${name} evenly over ${domains}`,
    givesUp: `A pod stays Pending when the emptiest ${domain} has no room for it.`,
    changes: [
      written < 0 ? { op: "append" as const, field: list, value: constraint } : set(within(list, written), constraint),
    ],
  };
  const apart = requiring(template, "podAntiAffinity", topologyKey).map((changes) => ({
    title: `Require one pod of ${name} per ${domain}`,
    givesUp: `There can be no more pods than ${domains}, surge pods included.`,
    changes,
  }));
  return [[even], apart];
}

export function gatheringRemedies(template: WrittenTemplate): Remedy[] {
  const name = nameOf(template);
  const preferring = {
    title: `Let the pods of ${name} prefer each other's node`,
    givesUp: `Losing one node takes more of ${name} with it.`,
    changes: template.spec.affinity?.podAffinity?.[PREFERRED]?.length
      ? []
      : addingTerm(template, "podAffinity", "preferred", HOSTNAME),
  };
  // A constraint of its own replaces the scheduler's built-in ones, and this one is level on every node.
  const level = {
    maxSkew: 1,
    topologyKey: "kubernetes.io/os",
    whenUnsatisfiable: "ScheduleAnyway",
    labelSelector: selectorFor(template),
  };
  const unspread = {
    title: `Switch off the built-in spreading for ${name}, with a constraint that has one domain`,
    givesUp: `Nothing spreads ${name} over nodes or zones any more.`,
    changes: template.spec.topologySpreadConstraints?.length
      ? []
      : [set(within(template.specField, "topologySpreadConstraints"), [level])],
  };
  const both = { ...together([preferring, unspread]), changes: [...preferring.changes, ...unspread.changes] };
  const required = requiring(template, "podAffinity", HOSTNAME).map((changes) => ({
    title: `Require the pods of ${name} to share a node`,
    givesUp: `Once that node is full the next pod stays Pending, and losing it takes all of ${name}.`,
    changes,
  }));
  return [[preferring, unspread, both], required];
}
