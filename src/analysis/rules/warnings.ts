import type { Simulation } from "../../cluster/simulation.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { patch } from "../../manifest/patch.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { checkNodeSelectors, checkOredTerms, checkTolerations } from "./node-checks.ts";
import { checkPodSelectors, checkRequiredAffinities, checkTopologyKeys } from "./pod-checks.ts";
import { Population } from "./population.ts";
import { checkSpreads } from "./spread-checks.ts";
import { rolledIn, type WrittenTemplate, writtenTemplates } from "./templates.ts";
import { termsOf } from "./terms.ts";
import type { Check, RuleWarning, Survey } from "./warning.ts";

type FixableWarning = RuleWarning & Pick<Diagnostic, "fix">;

const CHECKS: readonly Check[] = [
  checkPodSelectors,
  checkTopologyKeys,
  checkRequiredAffinities,
  checkSpreads,
  checkNodeSelectors,
  checkOredTerms,
  checkTolerations,
];

/** Beyond this a check stops looking: nobody reads more, and each warning costs a search for its mend. */
const MOST_PER_CHECK = 25;

function surveyOf(manifest: Manifest, simulation: Simulation, declared: readonly WrittenTemplate[]): Survey {
  const census = simulation.census();
  const answers = new Map<string, unknown>();
  return {
    population: new Population(census),
    nodes: census.nodes,
    possibleNodes: census.nodes,
    declared,
    isRolled: rolledIn(manifest),
    remember<Answer>(question: unknown, answer: () => Answer): Answer {
      const key = JSON.stringify(question);
      if (!answers.has(key)) answers.set(key, answer());
      return answers.get(key) as Answer;
    },
  };
}

/** Each change rereads the text, on every run. After this many characters, later warnings go without a fix. */
const MOST_REREAD = 600_000;

function withFixes(text: string, warnings: readonly RuleWarning[]): FixableWarning[] {
  let reread = 0;
  return warnings.map((warning) => {
    if (!warning.mend) return warning;
    reread += text.length * warning.mend.changes.length;
    const patched = reread <= MOST_REREAD && patch(text, warning.mend.changes);
    return patched && "edits" in patched
      ? { ...warning, fix: { title: warning.mend.title, edits: patched.edits } }
      : warning;
  });
}

/** The mistakes that people make most in valid rules. Only what the user wrote is judged. */
export function ruleWarnings(manifest: Manifest, simulation: Simulation): FixableWarning[] {
  const templates = writtenTemplates(manifest);
  const ruled = templates
    .map((template) => ({ template, terms: termsOf(template) }))
    .filter(({ terms }) => terms.length > 0);
  if (ruled.length === 0) return [];
  const survey = surveyOf(manifest, simulation, templates);
  const found = CHECKS.flatMap((check) => {
    const warnings: RuleWarning[] = [];
    for (const { template, terms } of ruled) {
      if (warnings.length < MOST_PER_CHECK) warnings.push(...check(template, terms, survey));
    }
    return warnings;
  });
  return withFixes(manifest.text, found);
}
