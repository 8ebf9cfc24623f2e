import type { ReactNode } from "react";
import { useOverlay } from "../../store/overlay.ts";
import { selectPod } from "../../store/playback.ts";
import { useRun } from "../../store/run.ts";
import { cancelRun, runDocument } from "../../store/runner.ts";
import { revealLine, showAnswers } from "../../store/view.ts";
import { Button } from "../controls/Button.tsx";
import { ToneIcon } from "../controls/Notice.tsx";
import { ProgressBar } from "../controls/ProgressBar.tsx";
import { FixButton } from "../problems/FixButton.tsx";
import { useShortNames } from "../use-short-names.ts";
import "./timeline.css";

function Outcome(): ReactNode {
  const headline = useRun((run) => run.headline);
  const scoresHidden = useOverlay((overlay) => overlay.scoresHidden);
  const shortened = useShortNames();
  if (scoresHidden)
    return (
      <p>
        <strong>What happens next?</strong> Predict it in the lesson.
      </p>
    );
  if (!headline) return <p className="muted">Scheduling…</p>;
  const { tone, counts, remark, pod, cost } = headline;
  return (
    <>
      <ToneIcon tone={tone} />
      <p title={remark}>
        <strong>{counts}</strong> {cost && <span data-testid="cost">Costs {cost}. </span>}
        {remark && shortened(remark)}
      </p>
      {pod !== undefined && (
        <button
          type="button"
          className="link"
          onClick={() => {
            selectPod(pod);
            showAnswers("why");
          }}
        >
          Why?
        </button>
      )}
    </>
  );
}

function Broken(): ReactNode {
  const error = useRun((run) => run.diagnostics.find(({ severity }) => severity === "error"));
  const hasPicture = useRun((run) => run.timeline !== undefined);
  return (
    <>
      <ToneIcon tone="error" />
      <p title={error?.message}>
        <strong>{hasPicture ? "Stale: this is the last good run." : "This text cannot run."}</strong> {error?.message}
      </p>
      {error && (
        <button type="button" className="link" onClick={() => revealLine(error.line, error.column)}>
          line {error.line}
        </button>
      )}
      {error?.fix && <FixButton fix={error.fix} />}
    </>
  );
}

function Overdue({ cancelled }: { cancelled: boolean }): ReactNode {
  const hasPicture = useRun((run) => run.timeline !== undefined);
  return (
    <>
      <p className="muted">
        <strong>{cancelled ? "Cancelled." : "Scheduling…"}</strong> {hasPicture && "The picture is of the last run."}
      </p>
      <Button small onClick={cancelled ? runDocument : cancelRun}>
        {cancelled ? "Run again" : "Cancel"}
      </Button>
    </>
  );
}

export function Headline(): ReactNode {
  const stale = useRun((run) => run.stale);
  const progress = useRun((run) => run.progress);
  const overdue = useRun((run) => run.overdue);
  const result = stale ? <Broken /> : <Outcome />;
  return (
    <div className="headline" data-stale={stale && !overdue} role="status" aria-label="Outcome">
      {overdue ? <Overdue cancelled={overdue === "cancelled"} /> : result}
      {progress && <ProgressBar label="Scheduling" progress={progress} />}
    </div>
  );
}
