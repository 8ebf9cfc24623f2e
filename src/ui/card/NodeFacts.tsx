import { type ReactNode, useMemo } from "react";
import { formatPrice } from "../../model/cost.ts";
import { frameAt } from "../../model/frame.ts";
import { formatAmount } from "../../model/quantity.ts";
import { useRun } from "../../store/run.ts";
import { useView } from "../../store/view.ts";

/** What there is to say of a node that has no part in the selected decision. */
export function NodeFacts({ name }: { name: string }): ReactNode {
  const timeline = useRun((run) => run.timeline);
  const position = useView((view) => view.position);
  const node = useMemo(
    () => timeline && frameAt(timeline, position).nodes.find((state) => state?.name === name),
    [timeline, position, name],
  );
  if (!node) return null;
  return (
    <dl className="card-facts">
      <dt>Room for</dt>
      <dd>
        {formatAmount("cpu", node.cpu)} CPU, {formatAmount("memory", node.memory)}, {node.pods} pods
      </dd>
      {node.price !== undefined && (
        <>
          <dt>Price</dt>
          <dd>{formatPrice(node.price)}</dd>
        </>
      )}
      <dt>Labels</dt>
      <dd>
        {Object.entries(node.labels)
          .map(([key, value]) => `${key}=${value}`)
          .join("\n") || "none"}
      </dd>
      <dt>Taints</dt>
      <dd>
        {node.taints.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ""}:${effect}`).join("\n") ||
          "none"}
      </dd>
    </dl>
  );
}
