import { Wrench } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { ConcernKind } from "../../analysis/attention/concern.ts";
import { figure } from "../../model/phrase.ts";
import { findFixFor } from "../../store/attention.ts";
import { addStep } from "../../store/cluster-edits.ts";
import { chooseWorkload, focusKey, focusOn, useChosen, useFocus } from "../../store/focus.ts";
import { selectPod } from "../../store/playback.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import { showAnswers } from "../../store/view.ts";
import type { ConcernRow } from "../../worker/queries/attention.ts";
import { UncheckedList } from "../answers/UncheckedList.tsx";
import { Button } from "../controls/Button.tsx";
import { LineLink } from "../controls/LineLink.tsx";
import { Notice, type Tone, ToneIcon } from "../controls/Notice.tsx";
import "../answers/answers.css";
import "./attention.css";

const PAGE = 12;

const TONES: Record<ConcernKind, Tone> = {
  fault: "error",
  drift: "warning",
  rule: "warning",
  "one-node": "warning",
  "one-zone": "warning",
  budget: "warning",
  "one-replica": "info",
};

/** The decision, or the step, that shows the cause. */
function causeOf({ kind, pod, node, zone }: ConcernRow): { label: string; show(): unknown } | undefined {
  if (zone) return { label: "Fail the zone", show: () => addStep({ fail: { zone } }) };
  if (node && kind === "budget") return { label: "Try a drain", show: () => addStep({ drain: { node } }) };
  if (node) return { label: "Fail the node", show: () => addStep({ fail: { node } }) };
  if (pod === undefined) return undefined;
  return {
    label: "Why?",
    show(): void {
      selectPod(pod);
      showAnswers("why");
    },
  };
}

function Row({ row }: { row: ConcernRow }): ReactNode {
  const record = useRun(({ timeline }) => timeline?.workloads[row.workload ?? -1]);
  const isChosen = useFocus(({ workload }) => record !== undefined && workload === focusKey(record));
  const cause = causeOf(row);
  return (
    <li className="attention-row" data-chosen={isChosen}>
      <ToneIcon tone={TONES[row.kind]} />
      <p>
        <button
          type="button"
          className="attention-subject"
          aria-pressed={isChosen}
          title="Light its pods, and show its knobs"
          onClick={() => focusOn(isChosen ? undefined : record)}
        >
          <strong>{row.subject}</strong> {row.what}.
        </button>{" "}
        <span className="muted">{row.cause}</span> <LineLink line={row.line} />
      </p>
      <div className="attention-actions">
        {cause && (
          <button type="button" className="link" onClick={cause.show}>
            {cause.label}
          </button>
        )}
        <Button
          small
          icon={Wrench}
          aria-label={`Find a fix: ${row.subject} ${row.what}`}
          onClick={() => findFixFor(row.key)}
        >
          Fix…
        </Button>
      </div>
    </li>
  );
}

export function AttentionPanel(): ReactNode {
  const [most, setMost] = useState(PAGE);
  const { data, pending, error } = useQuery("attention.concerns", most);
  const worst = useRun(({ timeline }) => (pending ? undefined : timeline?.workloads[data?.rows[0]?.workload ?? -1]));
  // The worst concern's knobs are at hand, until the user chooses others.
  useEffect(() => void (useChosen.getState().chosen ?? chooseWorkload(worst)), [worst]);
  if (error) return <Notice tone="error">This could not be worked out: {error}</Notice>;
  if (!data) return <p className="empty">Looking over the cluster…</p>;
  const { rows, total, unchecked } = data;
  return (
    <div
      className="answer answer-body"
      aria-busy={pending}
      onClickCapture={(event) => pending && event.stopPropagation()}
    >
      {total === 0 && (
        <p>
          No pod is Pending, every rule matches something, no workload rests on one node or zone, and no budget blocks a
          drain.
        </p>
      )}
      <ul className="attention" aria-label="Needs attention">
        {rows.map((row) => (
          <Row key={row.key} row={row} />
        ))}
      </ul>
      {total > rows.length && (
        <button type="button" className="link attention-more" onClick={() => setMost(most + 2 * PAGE)}>
          Show more of {figure(total)}
        </button>
      )}
      <UncheckedList unchecked={unchecked} />
      <p className="answer-notes muted">
        This is the cluster as it stands.{" "}
        <button type="button" className="link" onClick={() => showAnswers("safety")}>
          Try rollouts, drains and outages
        </button>
      </p>
    </div>
  );
}
