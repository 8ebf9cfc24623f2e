import { Command, InvalidArgumentError, Option } from "commander";
import { commentOf, type DiffAnswer, type DiffFinding, diff } from "../../api/diff.ts";
import { basisSentence, diffSentence, tableCells } from "../../api/planning-words.ts";
import { diagnosticLines, inFiles, withFiles } from "../diagnostics.ts";
import { fixesLines } from "../fix-lines.ts";
import { type Input, joinFiles, readFiles, readInput } from "../input.ts";
import { columns, paragraphs } from "../layout.ts";
import { namespaceOption, seedOption } from "../scenario-command.ts";
import { EXIT_STATUS, print, printErrors, printJson } from "../terminal.ts";
import { allowUncheckedOption, type VerdictFlags } from "../unchecked.ts";

interface DiffFlags extends VerdictFlags {
  cluster?: string[];
  markdown?: boolean;
  link?: string;
}

function placeIn({ locate }: Input): (line: number) => string {
  return (line) => `${locate(line).file}:${locate(line).line}`;
}

function diffLines(result: DiffAnswer, after: Input): string[] {
  const listed = (label: string, findings: readonly DiffFinding[]): string[] =>
    findings.flatMap(({ message, line, refusal, seed }) => [
      `${label.padEnd(10)} ${message}${line ? ` (${placeIn(after)(line)})` : ""}`,
      ...[refusal, seed !== undefined && `Seen with seed ${seed}.`].flatMap((detail) =>
        detail ? `${" ".repeat(11)}${detail}` : [],
      ),
    ]);
  const [head, ...rows] = tableCells(result.rows);
  return paragraphs([
    head ? columns([head.map((title) => title.toUpperCase()), ...rows]) : [],
    [
      ...listed("already", result.already),
      ...listed(
        "aside",
        result.unchecked.filter(({ inChange }) => !inChange),
      ),
    ],
    [...listed("better", result.better), ...listed("note", result.cautions)],
    [
      ...listed(
        "unchecked",
        result.unchecked.filter(({ inChange }) => inChange),
      ),
      ...listed("WORSE", result.worse),
    ],
    ...fixesLines(result.fix ? [result.fix] : [], after),
    [basisSentence(result), ...result.notes, diffSentence(result, result.passed)],
  ]);
}

function hostedPage(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !/^(localhost|127\.|\[::1\]|0\.0\.0\.0)/.test(url.hostname))
    return url.href;
  throw new InvalidArgumentError("It must be the address of a page that reviewers can reach.");
}

export function diffCommand(): Command {
  return new Command("diff")
    .description("roll a change out on a cluster, and fail only for what it makes worse")
    .argument("<before>", "a file or a folder of manifests; it may be empty")
    .argument("<after>", "the same after the change; - is standard input")
    .option(
      "--cluster <file>",
      "a dump that both lie over; it may be given several times",
      (path, paths: string[] = []) => [...paths, path],
    )
    .addOption(new Option("--markdown", "print a comment for a pull request").conflicts("json"))
    .option("--link <url>", "end the comment with a link to this hosted page", hostedPage)
    .option("--json", "print the result as JSON")
    .addOption(seedOption())
    .addOption(namespaceOption())
    .addOption(allowUncheckedOption())
    .action(async (beforePath: string, afterPath: string, flags: DiffFlags) => {
      const { seed, namespace, allowUnchecked } = flags;
      const sides = {
        before: joinFiles(await readFiles([beforePath])),
        after: await readInput([afterPath]),
        cluster: flags.cluster ? await readInput(flags.cluster) : joinFiles([]),
      };
      const result = diff(sides.before.text, sides.after.text, {
        cluster: sides.cluster.text,
        seed,
        namespace,
        allowUnchecked,
      });
      const located = result.diagnostics.map((diagnostic) => ({
        input: sides[diagnostic.side],
        found: inFiles([diagnostic], sides[diagnostic.side]),
      }));
      const isBad = result.diagnostics.some(({ severity }) => severity === "error");
      const status = result.passed ? EXIT_STATUS.passed : EXIT_STATUS.failed;
      process.exitCode = isBad ? EXIT_STATUS.badInput : status;
      if (isBad || !flags.json) printErrors(located.flatMap(({ input, found }) => diagnosticLines(found, input)));
      if (flags.json)
        printJson({
          ...withFiles({ ...result, diagnostics: [] }, sides.after),
          diagnostics: located.flatMap(({ found }) => found),
        });
      else if (isBad) return;
      else if (flags.markdown)
        print(
          commentOf(result, { placeOf: placeIn(sides.after), link: flags.link })
            .trimEnd()
            .split("\n"),
        );
      else print(diffLines(result, sides.after));
    });
}
