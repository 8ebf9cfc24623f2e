import type { ReactNode } from "react";
import { decisionAnew } from "../../model/explanation.ts";
import { useQuery } from "../../store/use-query.ts";
import { Decision } from "./Decision.tsx";
import { NodeName } from "./NodeName.tsx";

interface ListedPodProps {
  pod: number;
  name: string;
  node: string;
  /** In the timeline: it is judged against the pods that are there then. */
  position: number;
}

/** A pod that was on its node from the start, and the decision that it would get if it were scheduled again. */
export function ListedPod({ pod, name, node, position }: ListedPodProps): ReactNode {
  const { data, pending, error } = useQuery("run.explain", decisionAnew(pod, position));
  return (
    <div className="column">
      <p className="why-lead muted">
        {name} was already on <NodeName name={node} />, and the scheduler never moves a running pod.{" "}
        {error ?? "If scheduled again:"}
      </p>
      <div className="fill">{data && !pending && <Decision explanation={data} />}</div>
    </div>
  );
}
