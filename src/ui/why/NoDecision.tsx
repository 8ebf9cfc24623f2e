import type { ReactNode } from "react";
import { stuckSentence } from "../../analysis/findings/words.ts";
import { captionOf } from "../../analysis/why/caption.ts";
import { eventAt, eventCount } from "../../model/events.ts";
import { podName } from "../../model/short-names.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useRun } from "../../store/run.ts";
import { useView } from "../../store/view.ts";
import { FieldLink } from "../controls/LineLink.tsx";
import { Notice } from "../controls/Notice.tsx";
import { ListedPod } from "./ListedPod.tsx";

/** The latest that happened to a pod which the scheduler had no say in. */
function storyOf(timeline: Timeline, pod: number, position: number): string | undefined {
  for (let at = position; at > 0; at--) {
    const event = eventAt(timeline, at - 1);
    if ("pod" in event && event.pod === pod) return `${captionOf(timeline, at)}.`;
  }
  return undefined;
}

export function NoDecision(): ReactNode {
  const timeline = useRun((run) => run.timeline);
  const { pod, decision, position: wanted } = useView();
  if (!timeline) return <p className="empty">Once the text runs, each decision is explained here.</p>;
  if (decision !== undefined) return null;
  const position = Math.min(wanted, eventCount(timeline));
  const story = pod === undefined ? `${captionOf(timeline, position)}.` : storyOf(timeline, pod, position);
  const name = podName(timeline, timeline.pods.name[pod ?? -1] ?? "");
  const node = timeline.nodes[timeline.pods.startNode[pod ?? -1] ?? -1];
  if (pod !== undefined && node && !story)
    return <ListedPod pod={pod} name={name} node={node.name} position={position} />;
  const playedStep = timeline.playedSteps.findLast(({ start }) => start < position);
  return (
    <div className="panel why-notes">
      <p className="why-verdict">{story ?? `${name} has not been created yet.`}</p>
      {playedStep?.stuck.map((stuck) => (
        <Notice key={stuck.kind + stuck.subject} tone="warning">
          {stuckSentence(stuck)} <FieldLink field={stuck.field} />
        </Notice>
      ))}
      {playedStep?.notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      <p className="muted">Select a pod, or step through the timeline, to see why it went there.</p>
    </div>
  );
}
