import { Tabs } from "radix-ui";
import { type ReactNode, useState } from "react";
import type { DiffHunk } from "../../analysis/fixes/diff.ts";
import type { Fix } from "../../analysis/fixes/fixes.ts";
import { fixesSentence } from "../../analysis/fixes/words.ts";
import { applyFix } from "../../store/answers.ts";
import { useAim } from "../../store/attention.ts";
import { showAnswers } from "../../store/view.ts";
import type { ShownFixes } from "../../worker/queries/answers.ts";
import { Button } from "../controls/Button.tsx";
import { LineLink } from "../controls/LineLink.tsx";
import { ToneIcon } from "../controls/Notice.tsx";
import { Analysis, Notes, useAnalysis } from "./Analysis.tsx";
import { UncheckedList } from "./UncheckedList.tsx";
import "./fixes.css";

const MOST_HUNKS = 20;
const MOST_LINES = 60;
const MOST_PROBLEMS = 20;
const LINE_TAGS = new Map<string | undefined, "ins" | "del">([
  ["+", "ins"],
  ["-", "del"],
]);

function Hunk({ hunk: { line, lines }, isInText }: { hunk: DiffHunk; isInText: boolean }): ReactNode {
  const indent = Math.min(...lines.slice(0, MOST_LINES).map((text) => `${text.slice(1)}.`.search(/\S/)));
  return (
    <div className="fix-hunk">
      {isInText && <LineLink line={line} />}
      <pre>
        {[...lines.slice(0, MOST_LINES).entries()].map(([place, text]) => {
          const Tag = LINE_TAGS.get(text[0]) ?? "span";
          return <Tag key={place}>{`${text[0]} ${text.slice(1 + indent)}`}</Tag>;
        })}
        {lines.length > MOST_LINES && <span>… {lines.length - MOST_LINES} more lines</span>}
      </pre>
    </div>
  );
}

/** Whoever came from the list of what needs attention goes back to it. */
async function apply(fix: Fix): Promise<void> {
  await applyFix(fix);
  if (useAim.getState().concern) showAnswers("attention");
}

function FixDetail({ fix }: { fix: ShownFixes["fixes"][number] }): ReactNode {
  const { givesUp, warnings, leaves, controlPlane, toImported } = fix;
  const diff = toImported ?? fix.diff;
  return (
    <>
      <div className="fix-price">
        <p>
          <strong>Gives up:</strong> {givesUp}{" "}
          <span className="muted">
            {controlPlane ? "Needs control-plane access." : "Needs no control-plane access."}
          </span>
        </p>
        <Button small variant="primary" onClick={() => apply(fix)}>
          Apply
        </Button>
      </div>
      <ul className="answer-list">
        {[...warnings, ...leaves.slice(0, 2).map((problem) => `It leaves this: ${problem}`)].map((warning) => (
          <li key={warning}>
            <ToneIcon tone="warning" />
            {warning}
          </li>
        ))}
      </ul>
      {diff.slice(0, MOST_HUNKS).map((hunk) => (
        <Hunk key={hunk.line} hunk={hunk} isInText={!toImported} />
      ))}
      {toImported && (
        <p className="answer-notes muted">Apply copies the imported object into the text, with this change.</p>
      )}
      {diff.length > MOST_HUNKS && <p className="muted">And {diff.length - MOST_HUNKS} more places.</p>}
    </>
  );
}

/** It becomes part of an element's id, which may have no space. */
function tabOf({ title }: Fix): string {
  return encodeURIComponent(title);
}

function FixList({ result }: { result: ShownFixes }): ReactNode {
  const { fixes, problems, notes } = result;
  const [tab, choose] = useState<string>();
  const chosen = fixes.find((fix) => tabOf(fix) === tab) ?? fixes[0];
  if (!chosen) return problems.length > 0 && <Notes notes={[fixesSentence(result), ...notes]} />;
  return (
    <Tabs.Root className="fixes" orientation="vertical" value={tabOf(chosen)} onValueChange={choose}>
      <div>
        <Tabs.List className="fixes-list" aria-label="Fixes that work">
          {fixes.map((fix) => (
            <Tabs.Trigger key={fix.title} value={tabOf(fix)}>
              <span>{fix.title}</span>
              {fix.controlPlane && <span className="badge">control plane</span>}
              {fix.leaves.length > 0 && <span className="badge">in part</span>}
              {fix.warnings.length > 0 && <ToneIcon tone="warning" />}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Notes notes={[fixesSentence(result), ...notes]} />
      </div>
      <Tabs.Content className="fix" value={tabOf(chosen)}>
        <FixDetail fix={chosen} />
      </Tabs.Content>
    </Tabs.Root>
  );
}

function headline(result: ShownFixes): ReactNode {
  const [first, ...others] = result.problems;
  return (
    <>
      <ToneIcon tone={first || result.unchecked.length > 0 ? "warning" : "good"} />
      <span>
        {first ?? fixesSentence(result)}{" "}
        {others.length > 0 && (
          <span className="muted" title={others.slice(0, MOST_PROBLEMS).join("\n")}>
            {others.length === 1 ? others[0] : `And ${others.length} more problems.`}
          </span>
        )}
      </span>
    </>
  );
}

export function FixesPanel(): ReactNode {
  const concern = useAim((aim) => aim.concern) ?? null;
  return (
    <div className="answer">
      <Analysis state={useAnalysis("answers.fixes", concern)} doing="Trying edits" headline={headline}>
        {(result) => (
          <>
            <FixList result={result} />
            <UncheckedList unchecked={result.unchecked} />
          </>
        )}
      </Analysis>
    </div>
  );
}
