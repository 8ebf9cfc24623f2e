import { type ReactNode, useMemo } from "react";
import { isScored } from "../../analysis/why/ranking.ts";
import { rankOf, whyNot } from "../../analysis/why/verdict.ts";
import { bareName, plural } from "../../model/phrase.ts";
import { useOverlay } from "../../store/overlay.ts";
import { useRun } from "../../store/run.ts";
import { type Anchor, type NodeFocus, pinNode, useView } from "../../store/view.ts";
import { useNarrow } from "../layout/use-narrow.ts";
import { Breakdown } from "./Breakdown.tsx";
import { Card } from "./Card.tsx";
import { NodeFacts } from "./NodeFacts.tsx";

/** The grid may redraw a pinned node, or scroll it away; the card then follows it, or stays where it was. */
function lastingAnchor({ node, anchor }: NodeFocus): Anchor {
  let rectangle = anchor.getBoundingClientRect();
  return {
    getBoundingClientRect() {
      const gone = anchor instanceof Element && !anchor.isConnected;
      const now = (
        gone ? document.querySelector(`[data-node="${CSS.escape(node)}"]`) : anchor
      )?.getBoundingClientRect();
      if (now?.width) rectangle = now;
      return rectangle;
    },
  };
}

function FocusCard({ focus, onClose }: { focus: NodeFocus; onClose?: () => void }): ReactNode {
  const explanation = useView((view) => view.explanation);
  const anchor = useMemo(() => lastingAnchor(focus), [focus]);
  const node = explanation?.nodes.find(({ name }) => name === focus.node);
  if (!explanation || !node) {
    return (
      <Card anchor={anchor} title={<strong>{focus.node}</strong>} onClose={onClose}>
        <NodeFacts name={focus.node} />
        <p className="card-note">
          {explanation
            ? `It was not there when ${bareName(explanation.pod)} was scheduled.`
            : "Select a pod to see how this node scored."}
        </p>
      </Card>
    );
  }
  const title = (
    <>
      <strong>{node.name}</strong>
      {isScored(node) && ` · ${plural(node.total, "point")}`} · {rankOf(explanation, node)}{" "}
      <span className="muted">for {bareName(explanation.pod)}</span>
    </>
  );
  const speaksForItself = isScored(node) || (node.sampled && node.rejections.length > 0);
  return (
    <Card anchor={anchor} title={title} onClose={onClose}>
      {!speaksForItself && <p className="card-sentence">{whyNot(explanation, node)}</p>}
      <Breakdown explanation={explanation} node={node} />
    </Card>
  );
}

/** A pinned card stays while another node is hovered, so that two can be compared. */
export function NodeCard(): ReactNode {
  const hovered = useView((view) => view.hovered);
  const pinned = useView((view) => view.pinned);
  const exists = useRun(({ timeline }) => pinned && timeline?.nodes.some(({ name }) => name === pinned.node));
  const scoresHidden = useOverlay((overlay) => overlay.scoresHidden);
  const covered = useView((view) => view.pane === "editor");
  const narrow = useNarrow();
  if (scoresHidden || (narrow && covered)) return null;
  const cards = [exists && pinned, hovered?.node !== pinned?.node && hovered];
  return cards.map(
    (focus) =>
      focus && (
        <FocusCard key={focus.node} focus={focus} onClose={focus === pinned ? () => pinNode(undefined) : undefined} />
      ),
  );
}
