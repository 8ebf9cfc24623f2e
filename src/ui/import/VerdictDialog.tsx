import type { ReactNode } from "react";
import type { Observation } from "../../model/outcome.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { VirtualList } from "../controls/VirtualList.tsx";

export function verdictOn(observations: readonly Observation[]): string {
  const differing = observations.filter(({ agrees }) => !agrees).length;
  const { length } = observations;
  if (length === 1) return `We ${differing ? "differ from" : "agree with"} your scheduler on its Pending pod.`;
  return differing > 0
    ? `We differ from your scheduler on ${differing} of ${length} Pending pods.`
    : `We agree with your scheduler on ${length === 2 ? "both" : `all ${length}`} Pending pods.`;
}

interface VerdictDialogProps {
  observations: readonly Observation[];
  onClose(): void;
}

export function VerdictDialog({ observations, onClose }: VerdictDialogProps): ReactNode {
  const ordered = observations.toSorted((a, b) => Number(a.agrees) - Number(b.agrees));
  const causes =
    " Your edits, a kind missing from the dump, a custom scheduler or a change since the message was written can each cause that.";
  return (
    <Dialog
      wide
      title="Your scheduler and ours"
      description={verdictOn(ordered) + (ordered[0]?.agrees ? "" : causes)}
      onClose={onClose}
    >
      <VirtualList label="Pending pods" items={ordered} rowHeight={120} className="import-list">
        {({ pod, theirs, ours, agrees }) => (
          <div className="import-verdict">
            <h3>
              {pod}
              <span className="badge" data-tone={agrees ? "good" : "warning"}>
                {agrees ? "Same reasons" : "Differs"}
              </span>
            </h3>
            <dl>
              <dt>Yours</dt>
              <dd>{theirs}</dd>
              <dt>Ours</dt>
              <dd>{ours ?? "A node fits, so the pod is placed."}</dd>
            </dl>
          </div>
        )}
      </VirtualList>
    </Dialog>
  );
}
