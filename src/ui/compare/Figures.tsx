import type { ReactNode } from "react";
import type { Comparison, SideSummary } from "../../analysis/compare/compare.ts";
import { formatPrice } from "../../model/cost.ts";

export function Shift({ before, after }: { before: ReactNode; after: ReactNode }): ReactNode {
  return (
    <>
      <span className="muted">{before}</span>
      <span className="compare-arrow" role="img" aria-label="to">
        →
      </span>
      <b>{after}</b>
    </>
  );
}

function Figure({ name, title, children }: { name: string; title: string; children: ReactNode }): ReactNode {
  return (
    <div title={title}>
      <dt>{name}</dt> <dd>{children}</dd>
    </div>
  );
}

/** The comparison in one line. */
export function Figures({ comparison }: { comparison: Comparison }): ReactNode {
  const { before, after, moved, added, gone } = comparison;
  function shift(figureOf: (side: SideSummary) => string | number): ReactNode {
    const [was, is] = [figureOf(before), figureOf(after)];
    return was === is ? is : <Shift before={was} after={is} />;
  }
  return (
    <dl className="compare-figures" data-testid="comparison">
      <Figure name="Moved" title="Pods that end on another node. Replicas that trade places do not count.">
        {moved > 0 ? <b>{moved}</b> : 0}
      </Figure>
      {added > 0 && (
        <Figure name="New" title="Pods that the baseline does not have">
          <b>{added}</b>
        </Figure>
      )}
      {gone > 0 && (
        <Figure name="Gone" title="Pods that only the baseline has">
          <b>{gone}</b>
        </Figure>
      )}
      <Figure name="Pending" title="Pods without a node at the end">
        {shift(({ pending }) => pending)}
      </Figure>
      <Figure name="Nodes used" title="Nodes that hold a pod other than a DaemonSet's">
        {shift(({ nodesUsed, nodes }) => `${nodesUsed} of ${nodes}`)}
      </Figure>
      {(before.cost ?? after.cost) && (
        <Figure
          name="Cost"
          title="Of the nodes that have a price: that of the InstanceTypes, or else an illustrative one"
        >
          {shift(({ cost }) => (cost ? formatPrice(cost.total) : "none"))}
        </Figure>
      )}
      {(before.skew ?? after.skew) !== undefined && (
        <Figure name="Zone skew" title="The fullest zone less the emptiest, for the most uneven workload">
          {shift(({ skew }) => skew ?? "none")}
        </Figure>
      )}
      {before.stuck + after.stuck > 0 && (
        <Figure name="Stuck" title="Rollouts, drains and replacements that do not finish">
          {shift(({ stuck }) => stuck)}
        </Figure>
      )}
    </dl>
  );
}
