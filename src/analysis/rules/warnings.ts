import type { Simulation } from "../../cluster/results/simulation.ts";
import { poolNode } from "../../cluster/state/make-nodes.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { patch } from "../../manifest/patch.ts";
import { ensure } from "../../model/collections.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { ofKind } from "../../model/objects.ts";
import type { NodeState } from "../../model/timeline.ts";
import { mayAddNodes } from "../findings/unchecked.ts";
import { checkNodeSelectors, checkOredTerms, checkTolerations } from "./node-checks.ts";
import { checkPodSelectors, checkRequiredAffinities, checkTopologyKeys } from "./pod-checks.ts";
import { populationOf } from "./population.ts";
import { checkSpreads } from "./spread-checks.ts";
import { rolledIn, stepsOf, writtenTemplates } from "./templates.ts";
import { termsOf } from "./terms.ts";
import type { RuleCheck, RuleContext, RuleWarning } from "./warning.ts";

type FixableWarning = RuleWarning & Pick<Diagnostic, "fix">;

const CHECKS: readonly RuleCheck[] = [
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

function addableNodes({ objects }: Manifest): NodeState[] {
  return ofKind(objects, "NodePool")
    .filter(({ spec }) => spec?.max)
    .flatMap((pool) => (pool.spec?.zones ?? [undefined]).map((zone) => poolNode(pool, pool.metadata.name, zone).state));
}

export function ruleContextOf(
  manifest: Manifest,
  simulation: Simulation,
  declared: RuleContext["declared"],
): RuleContext {
  const clusterState = simulation.clusterState();
  const answers = new Map<string, unknown>();
  return {
    population: populationOf(clusterState),
    nodes: clusterState.nodes,
    possibleNodes: [...clusterState.nodes, ...addableNodes(manifest), ...(simulation.karpenter?.possibleNodes() ?? [])],
    declared,
    laterTaints: new Set(stepsOf(manifest).flatMap((step) => ("taint" in step ? step.taint.key : []))),
    isRolled: rolledIn(manifest),
    remember<Answer>(question: unknown, answer: () => Answer): Answer {
      return ensure(answers, JSON.stringify(question), answer) as Answer;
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
  const survey = ruleContextOf(manifest, simulation, templates);
  // What the nodes lack says nothing while others may be launched that are not known.
  const checks = simulation.findings.some(mayAddNodes)
    ? CHECKS.filter((check) => check !== checkNodeSelectors)
    : CHECKS;
  const found = checks.flatMap((check) => {
    const warnings: RuleWarning[] = [];
    for (const { template, terms } of ruled) {
      if (warnings.length < MOST_PER_CHECK) warnings.push(...check(template, terms, survey));
    }
    return warnings;
  });
  return withFixes(manifest.text, found);
}
