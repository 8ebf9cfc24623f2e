import { Star } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { groupRejections, pointsOf, rankNodes, type ScoredNode, splitPlugins } from "../../analysis/why/ranking.ts";
import { rankOf } from "../../analysis/why/verdict.ts";
import { nounOf, signed } from "../../analysis/why/words.ts";
import type { Explanation, ScorePlugin } from "../../model/explanation.ts";
import { plural } from "../../model/phrase.ts";
import { Swatch } from "../card/Swatch.tsx";
import { VirtualList } from "../controls/VirtualList.tsx";
import { NodeName, useMachine } from "./NodeName.tsx";
import { RejectedNodes } from "./RejectedNodes.tsx";

interface RankingProps {
  explanation: Explanation;
  asked: string | undefined;
  onAsk(node: string): void;
}

function sumOf(node: ScoredNode, plugins: ScorePlugin[]): number {
  return plugins.reduce((sum, plugin) => sum + pointsOf(node, plugin), 0);
}

function Bar({ node, plugins, longest }: { node: ScoredNode; plugins: ScorePlugin[]; longest: number }): ReactNode {
  return (
    <span className="why-bar">
      {plugins.map((plugin) => {
        const points = pointsOf(node, plugin);
        const style = { width: `${(100 * points) / longest}%`, "--topic": `var(--topic-${plugin.topic})` };
        return (
          points > 0 && (
            <span key={plugin.name} style={style} title={`${plugin.label}: ${points}`}>
              <span>{points}</span>
            </span>
          )
        );
      })}
    </span>
  );
}

/** One stacked bar a node, best first, then the nodes that were ruled out or never looked at. */
export function Ranking({ explanation, asked, onAsk }: RankingProps): ReactNode {
  const { ranked, rows, stacked, leftOut } = useMemo(() => {
    const ranked = rankNodes(explanation);
    const { deciding, equal } = splitPlugins(explanation);
    const unsampled =
      explanation.basis === "nominated" ? 0 : explanation.nodes.filter(({ sampled }) => !sampled).length;
    const rows = [...ranked, ...groupRejections(explanation), ...(unsampled > 0 ? [unsampled] : [])];
    return { ranked, rows, stacked: deciding.length > 0 ? deciding : equal, leftOut: deciding.length > 0 ? equal : [] };
  }, [explanation]);
  const [winner] = ranked;
  const hasMachines = useMachine(explanation.node ?? "") !== "";

  function scoredRow(node: ScoredNode, best: ScoredNode): ReactNode {
    const rank = rankOf(explanation, node);
    return (
      <button
        type="button"
        className="why-row"
        aria-label={`${node.name}: ${node.total} points, ${rank}`}
        aria-pressed={node.name === asked}
        onClick={() => onAsk(node.name)}
      >
        <span className="why-node" data-winner={node === best}>
          <NodeName name={node.name} withMachine />
        </span>
        <Bar node={node} plugins={stacked} longest={sumOf(best, stacked)} />
        <b>{node.total}</b>
        <span className="muted">
          {node === best && <Star aria-hidden />}
          {node !== best && (node.total === best.total ? "tie" : signed(node.total - best.total))}
        </span>
      </button>
    );
  }

  return (
    <div className="why-ranking" data-machines={hasMachines}>
      {winner && (
        <p className="why-legend">
          {stacked.map((plugin) => (
            <span key={plugin.name} title={plugin.name}>
              <Swatch topic={plugin.topic} />
              {plugin.label}
            </span>
          ))}
          {leftOut.length > 0 && (
            <span
              className="why-equal"
              title={leftOut.map((plugin) => `${nounOf(plugin)} ${pointsOf(winner, plugin)}`).join(", ")}
            >
              + {sumOf(winner, leftOut)} equal on all nodes
            </span>
          )}
        </p>
      )}
      <VirtualList className="why-list" label="Nodes by score" items={rows} rowHeight={26}>
        {(row) => {
          if (typeof row === "number")
            return (
              <p className="why-unsampled">
                {plural(row, "node")} not sampled: the scheduler stops once enough nodes fit.
              </p>
            );
          return "reason" in row ? <RejectedNodes group={row} onAsk={onAsk} /> : scoredRow(row, winner!);
        }}
      </VirtualList>
    </div>
  );
}
