import type { ReactNode } from "react";
import type { Comparison, ZoneSpread } from "../../analysis/compare/compare.ts";
import type { Move, PlacedPod } from "../../analysis/compare/moves.ts";
import { plural, shortName } from "../../model/phrase.ts";
import { VirtualList } from "../controls/VirtualList.tsx";
import { NodeName } from "../why/NodeName.tsx";
import { Shift } from "./Figures.tsx";
import type { Matches } from "./use-matches.ts";

function placeOf(pod: PlacedPod | undefined, absent: string): ReactNode {
  if (!pod) return absent;
  return pod.node === null ? "Pending" : <NodeName name={pod.node} />;
}

export function MoveRow({ before, after }: Move): ReactNode {
  const names = [...new Set([before, after].flatMap((side) => (side ? shortName(side.pod) : [])))];
  return (
    <div className="compare-row">
      <span>{names.join(", now ")}</span>
      <span>
        <Shift before={placeOf(before, "new")} after={placeOf(after, "gone")} />
      </span>
    </div>
  );
}

function spreadText(spread: ZoneSpread | undefined): string {
  return spread ? `${spread.counts.join(" · ")} (skew ${spread.skew})` : "none";
}

function Spreads({ comparison: { spreads, before, after } }: { comparison: Comparison }): ReactNode {
  const [were, are] = [before.zones.join(" · "), after.zones.join(" · ")];
  return (
    <div className="compare-side">
      <h2>
        Pods by zone <span className="muted">{were === are ? are : `${were || "none"} → ${are || "none"}`}</span>
      </h2>
      <div className="fill">
        <VirtualList label="Pods by zone" items={spreads} rowHeight={26}>
          {({ workload, differs, ...sides }) => (
            <div className="compare-row">
              <span>{shortName(workload)}</span>
              <span>
                {differs ? (
                  <Shift before={spreadText(sides.before)} after={spreadText(sides.after)} />
                ) : (
                  spreadText(sides.after)
                )}
              </span>
            </div>
          )}
        </VirtualList>
      </div>
    </div>
  );
}

/** Every pod that ends elsewhere, and each workload's spread over the zones. */
export function Changes({ comparison, matches }: { comparison: Comparison; matches: Matches | undefined }): ReactNode {
  const { moved, added, gone, spreads } = comparison;
  const isFound = (side: PlacedPod | undefined): boolean =>
    side !== undefined && (!matches || matches.pods.has(side.pod) || matches.nodes.has(side.node ?? ""));
  const moves = comparison.moves.filter(({ before, after }) => isFound(before) || isFound(after));
  return (
    <div className="compare-sides compare-changes">
      <div className="compare-side">
        <h2>
          Pods that differ{" "}
          {comparison.moves.length < moved + added + gone && (
            <span className="muted">the first {plural(comparison.moves.length, "pod")}</span>
          )}
        </h2>
        <div className="fill">
          {moves.length === 0 ? (
            <p className="empty">Every pod {matches && "that matches "}ends where it did.</p>
          ) : (
            <VirtualList label="Pods that differ" items={moves} rowHeight={26}>
              {(move) => <MoveRow {...move} />}
            </VirtualList>
          )}
        </div>
      </div>
      {spreads.length > 0 && <Spreads comparison={comparison} />}
    </div>
  );
}
