import { Command } from "commander";
import { openedFiles } from "../../api/live-dump.ts";
import { type Why, why } from "../../api/why.ts";
import { fixesLines } from "../fix-lines.ts";
import { type Input, joinFiles, readInput } from "../input.ts";
import { paragraphs } from "../layout.ts";
import { contextOption, type LiveOptions, liveFile } from "../live/cluster.ts";
import { podList } from "../pod-list.ts";
import { namespaceOption, present, seedOption } from "../scenario-command.ts";
import { allowUncheckedOption, uncheckedLines, type VerdictFlags } from "../unchecked.ts";

const MOST_NODES = 12;

function nodeLines({ reason, plugin, nodes }: Why["nodes"][number]): string[] {
  const more = nodes.length > MOST_NODES ? [`and ${nodes.length - MOST_NODES} more`] : [];
  const head = `${nodes.length} ${nodes.length === 1 ? "node" : "nodes"}: ${reason}${plugin ? ` (${plugin})` : ""}`;
  return [head, ...podList(" ", [...nodes.slice(0, MOST_NODES), ...more])];
}

function whyLines({ sentence, nodes, observed, fixes, unchecked }: Why, input: Input): string[] {
  return paragraphs([
    [sentence],
    nodes.flatMap(nodeLines),
    observed
      ? [
          `The cluster's scheduler said: ${observed.message}`,
          ...(nodes.length > 0 ? [] : observed.clauses.map((clause) => `  ${clause}`)),
        ]
      : [],
    ...fixesLines(fixes, input),
    uncheckedLines(unchecked, input),
  ]);
}

/** On the release that its nodes run. */
async function liveInput(options: LiveOptions): Promise<Input> {
  const { text, dump = "" } = openedFiles([await liveFile(options)]);
  return joinFiles([
    { name: "cluster", text: dump },
    { name: "scenario", text },
  ]);
}

export function whyCommand(): Command {
  return new Command("why")
    .description("print why one pod is Pending, or where it is")
    .argument("<pod>", "name or namespace/name")
    .argument("[file...]", "YAML or JSON files; without any, the live cluster is asked")
    .option("--json", "print the result as JSON")
    .addOption(seedOption())
    .addOption(namespaceOption("the pod's namespace, and that of objects that name none"))
    .addOption(contextOption())
    .addOption(allowUncheckedOption())
    .action(async (pod: string, paths: string[], options: VerdictFlags & LiveOptions) => {
      const input = paths.length > 0 ? await readInput(paths) : await liveInput(options);
      const answer = why(input.text, { ...options, pod: pod.replace(/^pods?\//, "") });
      // The live cluster is in no file, so there are no lines to show.
      const fixes = answer.fixes.map((fix) => ({ ...fix, diff: [] }));
      const unchecked = answer.unchecked.map(({ subject, message }) => ({ subject, message }));
      const data = paths.length > 0 ? answer : { ...answer, fixes, unchecked };
      // Of a whole cluster's warnings, those that bear on the answer are listed as unchecked.
      const diagnostics = data.diagnostics.filter(({ severity }) => paths.length > 0 || severity === "error");
      present(
        { data: { ...data, diagnostics }, lines: () => whyLines(data, input), passed: data.passed },
        input,
        options,
      );
    });
}
