import { Ban } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { RejectionGroup } from "../../analysis/why/ranking.ts";
import { capitalized } from "../../analysis/why/words.ts";
import { plural } from "../../model/phrase.ts";
import { plainReason } from "../../model/rejection-words.ts";
import { useQuery } from "../../store/use-query.ts";
import { setHighlight } from "../../store/view.ts";
import { EvidenceText } from "../card/Rejections.tsx";
import { LineLink } from "../controls/LineLink.tsx";
import { NodeName } from "./NodeName.tsx";

const MOST_NAMED = 4;

interface RejectedNodesProps {
  group: RejectionGroup;
  /** Given, the first node's evidence is shown as an example. */
  decision?: number;
  onAsk(node: string): void;
}

/** The nodes that one reason rules out. */
export function RejectedNodes({
  group: { reason, cause, plugin, nodes },
  decision,
  onAsk,
}: RejectedNodesProps): ReactNode {
  const { data } = useQuery("run.breakdown", decision === undefined ? undefined : { decision, node: nodes[0]! });
  const example = data?.rejections.find((rejection) => rejection.reason === reason)?.evidence[0];
  const [hovered, setHovered] = useState(false);
  useEffect(() => {
    if (!hovered) return;
    setHighlight({ pods: new Set(), nodes: new Set(nodes) });
    return () => setHighlight(undefined);
  }, [hovered, nodes]);
  return (
    <div className="why-rejected" onPointerEnter={() => setHovered(true)} onPointerLeave={() => setHovered(false)}>
      <Ban aria-hidden />
      <span className="why-count">{plural(nodes.length, "node")}</span>
      <p>
        <span title={plugin}>{capitalized(plainReason(cause))}:</span>
        {nodes.slice(0, MOST_NAMED).map((node) => (
          <button key={node} type="button" className="link why-name" onClick={() => onAsk(node)}>
            <NodeName name={node} />
          </button>
        ))}
        {nodes.length > MOST_NAMED && <span className="muted why-name">and {nodes.length - MOST_NAMED} more</span>}
        {example && (
          <small>
            On <NodeName name={nodes[0]!} />: <EvidenceText {...example} /> <LineLink line={example.line} />
          </small>
        )}
      </p>
    </div>
  );
}
