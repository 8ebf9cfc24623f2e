import { type ReactNode, useMemo, useState } from "react";
import type { Sides } from "../../analysis/compare/compare.ts";
import type { Move } from "../../analysis/compare/moves.ts";
import type { NodeUsage } from "../../grid/occupancy.ts";
import { formatCount, formatShare } from "../../grid/text.ts";
import { bareName, listOf, plural } from "../../model/phrase.ts";
import { shortNodeName } from "../../model/short-names.ts";
import type { Timeline } from "../../model/timeline.ts";
import { Shift } from "./Figures.tsx";
import { type ComparedNodeRow, nodeRows } from "./node-rows.ts";
import type { Matches } from "./use-matches.ts";

const PAGE = 50;

const COLUMNS: Record<string, (usage: NodeUsage) => string> = {
  Pods: ({ pods }) => formatCount(pods),
  CPU: ({ cpu }) => formatShare(cpu),
  Memory: ({ memory }) => formatShare(memory),
};

function Row({ row, timeline }: { row: ComparedNodeRow; timeline: Timeline }): ReactNode {
  const { name, before, after, gained, lost } = row;
  return (
    <tr>
      <th scope="row" title={name}>
        {shortNodeName(timeline, name)} {!(before && after) && <span className="badge">{after ? "new" : "gone"}</span>}
      </th>
      {Object.entries(COLUMNS).map(([title, figureOf]) => {
        const [was, is] = [before, after].map((usage) => (usage ? figureOf(usage) : "none"));
        return <td key={title}>{was === is ? is : <Shift before={was} after={is} />}</td>;
      })}
      <td className="compare-pods">{listOf(gained.map(bareName), 3)}</td>
      <td className="compare-pods">{listOf(lost.map(bareName), 3)}</td>
    </tr>
  );
}

interface NodesTableProps extends Sides<Timeline> {
  moves: readonly Move[];
  matches: Matches | undefined;
}

/** Both grids as one table, for screen readers and for a cluster too large to compare by eye. */
export function NodesTable({ before, after, moves, matches }: NodesTableProps): ReactNode {
  const [most, setMost] = useState(PAGE);
  const all = useMemo(() => nodeRows({ before, after }, moves), [before, after, moves]);
  const rows = matches ? all.filter(({ name }) => matches.nodes.has(name) || matches.hosts.has(name)) : all;
  return (
    <div className="cluster-table compare-table">
      <table aria-label="Nodes before and after">
        <thead>
          <tr>
            {["Node", ...Object.keys(COLUMNS), "Gained", "Lost"].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, most).map((row) => (
            <Row key={row.name} row={row} timeline={row.after ? after : before} />
          ))}
        </tbody>
      </table>
      {rows.length > most && (
        <p>
          <button type="button" className="link" onClick={() => setMost(most + 4 * PAGE)}>
            Show more of {plural(rows.length, "node")}
          </button>
        </p>
      )}
    </div>
  );
}
