import { type ReactNode, useMemo } from "react";
import { isScored } from "../../analysis/why/ranking.ts";
import { withShortNames } from "../../analysis/why/renamed.ts";
import { rankOf, whyNot } from "../../analysis/why/verdict.ts";
import { bareName, plural } from "../../model/phrase.ts";
import { podName, shortNodeName } from "../../model/short-names.ts";
import { useOverlay } from "../../store/overlay.ts";
import { useRun } from "../../store/run.ts";
import { type Anchor, type NodeFocus, pinNode, useView } from "../../store/view.ts";
import { useNarrow } from "../layout/use-narrow.ts";
import { useMachine } from "../why/NodeName.tsx";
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
  const timeline = useRun((run) => run.timeline);
  const machine = useMachine(focus.node);
  const anchor = useMemo(() => lastingAnchor(focus), [focus]);
  const node = explanation?.nodes.find(({ name }) => name === focus.node);
  if (!explanation || !node || !timeline) {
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
  const short = withShortNames(explanation, timeline);
  const shortNode = short.nodes[explanation.nodes.indexOf(node)]!;
  const about = [shortNode.name !== node.name && node.name, machine].filter(Boolean).join(" · ");
  const title = (
    <>
      <strong>{shortNodeName(timeline, node.name)}</strong>
      {isScored(node) && ` · ${plural(node.total, "point")}`} · {rankOf(short, shortNode)}{" "}
      <span className="muted">for {podName(timeline, explanation.pod)}</span>
    </>
  );
  const speaksForItself = isScored(node) || (node.sampled && node.rejections.length > 0);
  return (
    <Card anchor={anchor} title={title} onClose={onClose}>
      {about && <p className="card-machine">{about}</p>}
      {!speaksForItself && <p className="card-sentence">{whyNot(short, shortNode)}</p>}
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
  // A phone has no room for two.
  const cards = [exists && pinned, hovered?.node !== pinned?.node && !(narrow && exists) && hovered];
  return cards.map(
    (focus) =>
      focus && (
        <FocusCard key={focus.node} focus={focus} onClose={focus === pinned ? () => pinNode(undefined) : undefined} />
      ),
  );
}
