import { Clock, Coins } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { eventCount } from "../../model/events.ts";
import { addStep } from "../../store/cluster-edits.ts";
import { useOverlay } from "../../store/overlay.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import { useView } from "../../store/view.ts";
import { NodeCountChart } from "../autoscaler/NodeCountChart.tsx";
import { NodeVerdict, PastAction, Row } from "../autoscaler/rows.tsx";
import { Button } from "../controls/Button.tsx";
import { FieldLink } from "../controls/LineLink.tsx";
import { Notice } from "../controls/Notice.tsx";
import { VirtualList } from "../controls/VirtualList.tsx";
import { Launched, Refused } from "./rows.tsx";

function section(title: string, rows: ReactNode[]): ReactNode[] {
  const heading = (
    <h2 key={title} className="karpenter-heading">
      {title}
    </h2>
  );
  return rows.length > 0 ? [heading, ...rows] : [];
}

/** `switcher` leads to Cluster Autoscaler's verdicts, where the scenario has both. */
export function KarpenterPanel({ switcher }: { switcher: ReactNode }): ReactNode {
  const { data: overview } = useQuery("karpenter.overview", null);
  const { data: verdicts } = useQuery("karpenter.verdicts", null, { background: true });
  const { data: preferences } = useQuery("karpenter.preferenceCost", null, { background: true });
  const timeline = useRun((run) => run.timeline);
  const atEnd = useView(({ position }) => timeline !== undefined && position >= eventCount(timeline));

  useEffect(() => {
    if (!verdicts || !atEnd) return;
    const before = useOverlay.getState().badges;
    const badges = new Map([...before, ...verdicts.map(({ node, badge }) => [node, badge] as const)]);
    useOverlay.setState({ badges });
    return () => useOverlay.setState((now) => (now.badges === badges ? { badges: before } : {}));
  }, [verdicts, atEnd]);

  if (!overview || !timeline) return null;
  const { pods, history, types, missing, usage, wait } = overview;
  const past = history.map((row) =>
    "node" in row ? <Launched key={`launch ${row.node}`} {...row} /> : <PastAction key={row.position} {...row} />,
  );
  const nodes = (verdicts ?? []).map((row, at, all) => (
    <NodeVerdict key={row.node} row={row} repeats={row.remedy === all[at - 1]?.remedy} />
  ));
  const sections = [section("Its nodes now", nodes), section("What it did", past)];
  const rows = [
    missing && (
      <Notice key="missing" tone="warning">
        {missing}
      </Notice>
    ),
    ...pods.map((words) => <Refused key={words.pods[0]} {...words} />),
    preferences && (
      <Row key="preferences" icon={<Coins aria-hidden />}>
        <p>
          {preferences.text} <FieldLink field={preferences.field} />
        </p>
      </Row>
    ),
    ...(timeline.duration > 0 ? sections : sections.toReversed()).flat(),
  ].filter(Boolean);
  const idle = (
    <Notice key="idle">
      {verdicts ? "Karpenter has no node here, and no pod needs one." : "Looking at each node…"}
    </Notice>
  );
  return (
    <div className="autoscaler">
      <div className="autoscaler-side">
        <div className="autoscaler-controls">
          {switcher}
          <Button
            small
            icon={Clock}
            title="Add a wait step: Karpenter removes nodes only as time passes"
            onClick={() => addStep({ wait })}
          >
            Wait {wait}
          </Button>
        </div>
        <NodeCountChart timeline={timeline} usage={usage} />
        {types && <p className="autoscaler-remedy">{types}</p>}
      </div>
      <VirtualList
        className="autoscaler-list"
        label="Karpenter's verdicts"
        items={rows.length > 0 ? rows : [idle]}
        rowHeight={44}
      >
        {(row) => row}
      </VirtualList>
    </div>
  );
}
