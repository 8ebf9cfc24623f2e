import type { ReactNode } from "react";
import { isScored } from "../../analysis/why/ranking.ts";
import type { Explanation, NodeExplanation } from "../../model/explanation.ts";
import { useQuery } from "../../store/use-query.ts";
import { Rejections } from "./Rejections.tsx";
import { ScoreTable } from "./ScoreTable.tsx";

/** One node's part in a decision. The figures show at once; their terms and lines follow from the worker. */
export function Breakdown({ explanation, node }: { explanation: Explanation; node: NodeExplanation }): ReactNode {
  const { data } = useQuery("run.breakdown", { decision: explanation.decision, node: node.name });
  const traced = data?.name === node.name ? data : undefined;
  if (isScored(node)) return <ScoreTable explanation={explanation} node={node} terms={traced?.terms} />;
  return node.rejections.length > 0 && <Rejections rejections={traced?.rejections ?? node.rejections} />;
}
