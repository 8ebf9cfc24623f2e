import type { Simulation } from "../../cluster/results/simulation.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import type { Diagnostic, FieldDiagnostic } from "../../model/diagnostic.ts";
import { isError } from "../../model/diagnostic.ts";
import type { Evidence, NodeBreakdown } from "../../model/explanation.ts";
import { unknownNames } from "../rules/names.ts";
import { ruleWarnings } from "../rules/warnings.ts";

export interface Loaded {
  manifest: Manifest;
  diagnostics: Diagnostic[];
  /** Undefined when a diagnostic is an error. */
  simulation: Simulation | undefined;
  /** Called once, when nothing will read the simulation again. */
  release?: (() => void) | undefined;
}

/** A finding about something that is not in the text stands at its start. */
export function diagnosticOf(
  { severity, code, message, field, fix }: FieldDiagnostic & Pick<Diagnostic, "fix">,
  manifest: Manifest,
): Diagnostic {
  const { line = 1, column = 1, endLine, endColumn } = (field && manifest.locate(field)) ?? {};
  return {
    severity,
    code,
    message,
    line,
    column,
    ...(endLine === line && { endLine, endColumn }),
    ...(fix && { fix }),
  };
}

/** Takes the manifest's run, which is never started if the manifest has an error. */
export function* loadedOf<Step>(
  manifest: Manifest,
  run: Generator<Step, Simulation, void>,
): Generator<Step, Loaded, void> {
  if (manifest.diagnostics.some(isError)) return { manifest, diagnostics: manifest.diagnostics, simulation: undefined };
  const simulation = yield* run;
  const own = simulation.findings.some(isError)
    ? simulation.findings
    : [...simulation.findings, ...unknownNames(manifest.objects, simulation)];
  const refused = own.some(isError);
  const findings = refused ? own : [...own, ...ruleWarnings(manifest, simulation)];
  const diagnostics = [...manifest.diagnostics, ...findings.map((finding) => diagnosticOf(finding, manifest))];
  return { manifest, diagnostics, simulation: refused ? undefined : simulation };
}

/** Gives each piece of evidence the line of its field. */
export function withLines({ name, rejections, terms }: NodeBreakdown, manifest: Manifest): NodeBreakdown {
  const located = <Item extends Evidence>(item: Item): Item => ({
    ...item,
    line: item.field && manifest.locate(item.field)?.line,
  });
  return {
    name,
    rejections: rejections.map((rejection) => ({ ...rejection, evidence: rejection.evidence.map(located) })),
    terms: Object.fromEntries(Object.entries(terms).map(([plugin, list]) => [plugin, list.map(located)])),
  };
}

export function breakdownOf({ manifest, simulation }: Loaded, decision: number, node: string): NodeBreakdown {
  if (!simulation) throw new RangeError("The scenario has errors, so it has no decisions.");
  return withLines(simulation.breakdown(decision, node), manifest);
}
