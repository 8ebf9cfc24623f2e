import { type ReactNode, useEffect } from "react";
import type { GhostNode } from "../../analysis/autoscaler/moment.ts";
import { bareName } from "../../model/phrase.ts";
import { useOverlay } from "../../store/overlay.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import { type Anchor, useView } from "../../store/view.ts";
import { Card } from "../card/Card.tsx";
import { Rejections } from "../card/Rejections.tsx";
import { useMoment } from "./use-moment.ts";

interface GhostCardProps {
  ghost: GhostNode;
  anchor: Anchor;
  loop: number;
  pod: string;
}

function GhostCard({ ghost, anchor, loop, pod }: GhostCardProps): ReactNode {
  const { data } = useQuery("autoscaler.breakdown", { loop, pod, group: ghost.name });
  const rejections = data?.name === ghost.name ? data.rejections : [];
  const title = (
    <>
      <strong>A new node in {ghost.name}</strong> · {ghost.helps ? "helps" : "no help"}{" "}
      <span className="muted">for {bareName(pod)}</span>
    </>
  );
  return (
    <Card anchor={anchor} title={title}>
      {rejections.length > 0 ? <Rejections rejections={rejections} /> : <p className="card-sentence">{ghost.text}.</p>}
      <p className="card-note">{ghost.origin} The autoscaler runs the filters and gives no scores.</p>
    </Card>
  );
}

/** Puts the latest loop's verdicts on the grid: a badge on each node, and ghost nodes for a Pending pod. */
export function AutoscalerOverlay(): ReactNode {
  const moment = useMoment(useQuery("autoscaler.overview", null).data?.scaling);
  const selected = useView((view) => view.pod);
  const pod = useRun(({ timeline }) => timeline?.pods.name[selected ?? -1]);
  // Once a node has been added, it stands where its ghost stood.
  const outgrown = useView(({ position }) => moment?.grows && position > moment.position);
  const asking = moment && moment.pods.length > 0 && !outgrown;
  const { data: ghosts } = useQuery("autoscaler.ghosts", asking ? { loop: moment.loop, pod } : undefined);
  const hovered = useOverlay((overlay) => overlay.hoveredGhost);
  const hidden = useOverlay((overlay) => overlay.scoresHidden);

  useEffect(() => {
    if (!moment || hidden) return;
    useOverlay.setState({ badges: new Map(moment.nodes.map(({ node, badge }) => [node, badge])) });
    return () => useOverlay.setState({ badges: new Map() });
  }, [moment, hidden]);

  useEffect(() => {
    if (!ghosts || hidden) return;
    useOverlay.setState({
      ghosts: ghosts.nodes.map(({ name, pool, zone, helps, text }) => ({ id: name, pool, zone, fits: helps, text })),
    });
    return () => useOverlay.setState({ ghosts: [] });
  }, [ghosts, hidden]);

  const ghost = ghosts?.nodes.find(({ name }) => name === hovered?.id);
  if (!moment || !ghosts || !ghost || !hovered || hidden) return null;
  return <GhostCard ghost={ghost} anchor={hovered.anchor} loop={moment.loop} pod={ghosts.pod} />;
}
