import { Clock } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Moment } from "../../analysis/autoscaler/moment.ts";
import type { Overview, Scaling } from "../../analysis/autoscaler/overview.ts";
import { addStep } from "../../store/cluster-edits.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import { Button } from "../controls/Button.tsx";
import { Notice } from "../controls/Notice.tsx";
import { Select } from "../controls/Select.tsx";
import { VirtualList } from "../controls/VirtualList.tsx";
import { KarpenterPanel } from "../karpenter/KarpenterPanel.tsx";
import { NodeCountChart } from "./NodeCountChart.tsx";
import { Offers } from "./Offers.tsx";
import { NodeVerdict, PastAction, PodVerdict, PoolSample } from "./rows.tsx";
import { useMoment } from "./use-moment.ts";
import { VersionMenu } from "./VersionMenu.tsx";
import "./autoscaler.css";

/** More than these would push the verdicts out of sight, so they go after them. */
const ACTIONS_ON_TOP = 3;

function rowsOf({ offers }: Overview, scaling: Scaling, moment: Moment | undefined): ReactNode[] {
  const actions = scaling.actions.map((action) => <PastAction key={action.position} {...action} />);
  const nodes =
    moment?.nodes.map((row, at, all) => (
      <NodeVerdict key={row.node} row={row} repeats={row.remedy === all[at - 1]?.remedy} />
    )) ?? [];
  const pools = scaling.pools.map((pool) => {
    const samples = moment?.groups.flatMap((group) => (group.pool === pool.name && group.sample) || []) ?? [];
    return <PoolSample key={pool.name} pool={pool} samples={samples} />;
  });
  const few = actions.length <= ACTIONS_ON_TOP;
  return [
    !moment && <Notice key="early">The autoscaler has not looked yet at this point of the timeline.</Notice>,
    moment?.halted && (
      <Notice key="halted" tone="warning">
        {moment.halted}
      </Notice>
    ),
    moment?.pods.map((words) => <PodVerdict key={words.pods[0]} {...words} />),
    few && actions,
    scaling.triedToGrow ? pools.concat(nodes) : nodes.concat(pools),
    !few && actions,
    offers.length > 0 && <Offers key="offers" offers={offers} />,
  ]
    .flat()
    .filter(Boolean);
}

function Verdicts({
  overview,
  scaling,
  switcher,
}: {
  overview: Overview;
  scaling: Scaling;
  switcher: ReactNode;
}): ReactNode {
  const moment = useMoment(scaling);
  const timeline = useRun((run) => run.timeline);
  const { version, wait, usage } = scaling;
  return (
    <div className="autoscaler">
      <div className="autoscaler-side">
        <div className="autoscaler-controls">
          {switcher}
          <VersionMenu current={version} />
          <Button
            small
            icon={Clock}
            title="Add a wait step: removing nodes takes time"
            onClick={() => addStep({ wait })}
          >
            Wait {wait}
          </Button>
        </div>
        {timeline && <NodeCountChart timeline={timeline} usage={usage} />}
      </div>
      <VirtualList
        className="autoscaler-list"
        label="Verdicts"
        items={rowsOf(overview, scaling, moment)}
        rowHeight={44}
      >
        {(row) => row}
      </VirtualList>
    </div>
  );
}

const SCALERS = ["Karpenter", "Cluster Autoscaler"].map((name) => ({ value: name, label: name }));

export function AutoscalerPanel(): ReactNode {
  const [scaler, setScaler] = useState("Karpenter");
  const { data: overview } = useQuery("autoscaler.overview", null);
  if (!overview) return null;
  const { karpenter } = overview;
  const hasBoth = karpenter && (overview.scaling !== undefined || overview.offers.length > 0);
  const switcher = hasBoth && <Select label="Node scaler" value={scaler} options={SCALERS} onChange={setScaler} />;
  if (karpenter && (!hasBoth || scaler === "Karpenter")) return <KarpenterPanel switcher={switcher} />;
  if (overview.scaling) return <Verdicts overview={overview} scaling={overview.scaling} switcher={switcher} />;
  return (
    <div className="panel autoscaler-off">
      {switcher && <div>{switcher}</div>}
      <p>
        <strong>No pool is autoscaled.</strong> Give a NodePool a <code>max</code> to see whether a new node would help
        a Pending pod, and what keeps each node from being removed.
      </p>
      <Offers offers={overview.offers} />
    </div>
  );
}
