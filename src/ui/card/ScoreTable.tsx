import { type ReactNode, useMemo } from "react";
import { pointsOf, splitPlugins } from "../../analysis/why/ranking.ts";
import { nounOf, signed } from "../../analysis/why/words.ts";
import type { Explanation, NodeBreakdown, NodeExplanation } from "../../model/explanation.ts";
import { LineLink } from "../controls/LineLink.tsx";
import { Swatch } from "./Swatch.tsx";

interface ScoreTableProps {
  explanation: Explanation;
  node: NodeExplanation;
  terms: NodeBreakdown["terms"] | undefined;
}

/** The winner is measured against the best node below it, and every other node against the winner. */
function rivalOf({ nodes, node: winner }: Explanation, node: NodeExplanation): NodeExplanation | undefined {
  if (node.name !== winner) return nodes.find(({ name }) => name === winner);
  const lower = nodes.filter(({ total }) => total !== null && total < (node.total ?? 0));
  return lower.sort((a, b) => (b.total ?? 0) - (a.total ?? 0))[0];
}

export function ScoreTable({ explanation, node, terms }: ScoreTableProps): ReactNode {
  const { deciding, equal } = useMemo(() => splitPlugins(explanation), [explanation]);
  const rival = useMemo(() => rivalOf(explanation, node), [explanation, node]);
  // Where nothing tells the nodes apart, the arithmetic is still worth seeing.
  const [rows, rest] = deciding.length > 0 ? [deciding, equal] : [equal, []];
  return (
    <>
      <table className="scores">
        <thead>
          <tr>
            <td />
            <th scope="col">raw</th>
            <th scope="col">0–{explanation.maxScore}</th>
            <th scope="col" aria-label="weight">
              ×
            </th>
            <th scope="col">points</th>
            <th scope="col">{node.name === explanation.node ? "vs next" : "vs winner"}</th>
          </tr>
        </thead>
        {rows.map((plugin) => {
          const score = node.scores[plugin.name];
          const gap = rival && pointsOf(node, plugin) - pointsOf(rival, plugin);
          return (
            <tbody key={plugin.name}>
              <tr>
                <th scope="row" title={plugin.name}>
                  <Swatch topic={plugin.topic} />
                  {plugin.label}
                </th>
                <td>{plugin.rescaled && score?.raw}</td>
                <td>{score?.normalized}</td>
                <td>{plugin.weight}</td>
                <td className="scores-points">{score?.weighted}</td>
                <td data-sign={gap && Math.sign(gap)}>{gap !== undefined && signed(gap)}</td>
              </tr>
              {terms?.[plugin.name]?.map(({ amount, text, line, pods }) => (
                <tr key={`${amount}${text}${line}`} className="scores-term">
                  <td colSpan={line === undefined ? 6 : 5} title={pods?.join(", ")}>
                    <b>{amount}</b> {text}
                  </td>
                  {line !== undefined && (
                    <td>
                      <LineLink line={line} />
                    </td>
                  )}
                </tr>
              ))}
            </tbody>
          );
        })}
      </table>
      {rest.length > 0 && (
        <p className="card-note">
          Equal on all nodes: {rest.map((plugin) => `${nounOf(plugin)} ${pointsOf(node, plugin)}`).join(", ")}
        </p>
      )}
    </>
  );
}
