import { Copy } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { groupRejections } from "../../analysis/why/ranking.ts";
import { whyTheseVictims, whyThisNode } from "../../analysis/why/verdict.ts";
import type { Explanation } from "../../model/explanation.ts";
import { useRun } from "../../store/run.ts";
import { IconButton } from "../controls/Button.tsx";
import { copy } from "../controls/copy.ts";
import { Notice } from "../controls/Notice.tsx";
import { VirtualList } from "../controls/VirtualList.tsx";
import { KarpenterAnswer } from "../karpenter/rows.tsx";
import { ClosestNode } from "./ClosestNode.tsx";
import { RejectedNodes } from "./RejectedNodes.tsx";

function Message({ pod, message }: { pod: string; message: string }): ReactNode {
  const observed = useRun((run) => run.observations.find((observation) => observation.pod === pod));
  return (
    <div className="why-notes">
      <div className="why-message">
        <code>
          <b>FailedScheduling</b> {message}
        </code>
        <IconButton small icon={Copy} label="Copy the message" onClick={() => copy("Message", message)} />
      </div>
      {observed && (
        <Notice tone={observed.agrees ? "good" : "warning"}>
          {observed.agrees ? "Your cluster gave the same reasons." : `Your cluster said otherwise: ${observed.theirs}`}
        </Notice>
      )}
    </div>
  );
}

/** A pod that fits nowhere: whom it preempts, if anyone, what rules each node out, and Kubernetes' own words. */
export function NoFit({ explanation, onAsk }: { explanation: Explanation; onAsk(node: string): void }): ReactNode {
  const { decision, pod, message, preemption } = explanation;
  const groups = useMemo(() => groupRejections(explanation), [explanation]);
  const karpenter = useRun((run) => run.karpenter);
  const rows = [
    karpenter && !preemption && <KarpenterAnswer key="karpenter" decision={decision} />,
    preemption && (
      <dl key="preemption" className="why-preemption">
        <dt>Why these pods</dt>
        <dd>{whyTheseVictims(preemption)}</dd>
        <dt>Why this node</dt>
        <dd>{whyThisNode(preemption)}</dd>
      </dl>
    ),
    !preemption && groups.length > 0 && explanation.nodes.length > 1 && (
      <ClosestNode key="closest" decision={decision} onAsk={onAsk} />
    ),
    ...groups.map((group) => <RejectedNodes key={group.reason} group={group} decision={decision} onAsk={onAsk} />),
    message && <Message key="message" pod={pod} message={message} />,
  ];
  return (
    <VirtualList className="why-list" label="Reasons" items={rows.filter(Boolean)} rowHeight={44}>
      {(row) => row}
    </VirtualList>
  );
}
