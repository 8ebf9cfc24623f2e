import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { LaunchRow } from "../../analysis/karpenter/overview.ts";
import type { KarpenterPodWords } from "../../cluster/karpenter/words/pod-words.ts";
import { formatDuration } from "../../model/duration.ts";
import { bareName, listOf } from "../../model/phrase.ts";
import { useQuery } from "../../store/use-query.ts";
import { Row } from "../autoscaler/rows.tsx";
import { FieldLink } from "../controls/LineLink.tsx";
import { ToneIcon } from "../controls/Notice.tsx";
import "../autoscaler/autoscaler.css";
import "./karpenter.css";

function Funnel({ node }: { node: string }): ReactNode {
  const { data: steps = [] } = useQuery("karpenter.funnel", node);
  const all = steps[0]?.left || 1;
  return (
    <ol className="funnel" aria-label={`Instance types left for ${node}`}>
      {steps.map(({ text, rule, field, left, dropped }) => (
        <li key={`${text} ${rule}`}>
          <span className="funnel-bar" aria-hidden>
            <span style={{ width: `${(100 * left) / all}%` }} />
          </span>
          <b>{left}</b>
          <p>
            {text} {rule && <code>{rule}</code>} <FieldLink field={field} />
            {dropped && <span className="muted"> · not {dropped}</span>}
          </p>
        </li>
      ))}
    </ol>
  );
}

export function Launched({ node, time, text }: LaunchRow): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className="karpenter-launch" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="autoscaler-row">
        <ChevronRight aria-hidden />
        <span>
          {time > 0 && <strong>{formatDuration(time)} </strong>}
          <strong>{node}</strong> {text} <span className="link">Why this type?</span>
        </span>
      </summary>
      {open && <Funnel node={node} />}
    </details>
  );
}

export function Refused({ pods, causes, message }: KarpenterPodWords): ReactNode {
  return (
    <Row icon={<ToneIcon tone="warning" />}>
      <p>
        <strong>Karpenter launches nothing for {listOf(pods.slice(0, 3).map(bareName), 3, pods.length)}.</strong>{" "}
        {causes.map(({ text, field }) => (
          <span key={text}>
            {text} <FieldLink field={field} />{" "}
          </span>
        ))}
      </p>
      {message && <code>{message}</code>}
    </Row>
  );
}

/** What Karpenter makes of a pod that the scheduler found no node for. */
export function KarpenterAnswer({ decision }: { decision: number }): ReactNode {
  const { data, pending } = useQuery("karpenter.answerTo", decision);
  if (!data || pending) return null;
  return "node" in data ? <Launched {...data} text={`(Karpenter) ${data.text}`} /> : <Refused {...data} />;
}
