import { ArrowLeftRight, Pin, Search, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { upgradeSentence } from "../../analysis/upgrade/sentence.ts";
import type { Upgrade } from "../../analysis/upgrade/upgrade.ts";
import { releaseNamed, type SchedulerVersion } from "../../model/releases.ts";
import { leaveComparison, repinBaseline, swapSides } from "../../store/compare.ts";
import { useDocument } from "../../store/document.ts";
import { useEmbed } from "../../store/embed.ts";
import { returnToRelease } from "../../store/release.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import { FindBar } from "../cluster/FindBar.tsx";
import { Button, IconButton } from "../controls/Button.tsx";
import { Tabs } from "../controls/Tabs.tsx";
import { DiffEditor } from "../editor/DiffEditor.ts";
import { Changes } from "./Changes.tsx";
import { Figures } from "./Figures.tsx";
import { Grids } from "./Grids.tsx";
import { NodesTable } from "./NodesTable.tsx";
import { ReleaseChanges } from "./ReleaseChanges.tsx";
import { useMatches } from "./use-matches.ts";
import "./compare.css";

function Actions(): ReactNode {
  const stale = useRun((run) => run.stale);
  const embedded = useEmbed(({ embed }) => embed !== undefined);
  if (embedded) return null;
  return (
    <>
      <Button
        small
        variant="quiet"
        icon={ArrowLeftRight}
        title="Edit the baseline, and pin this text in its place"
        disabled={stale}
        onClick={swapSides}
      >
        <span className="wide-only">Swap</span>
      </Button>
      <Button
        small
        variant="quiet"
        icon={Pin}
        title="Make this text the baseline"
        disabled={stale}
        onClick={repinBaseline}
      >
        <span className="wide-only">Pin again</span>
      </Button>
      <IconButton small icon={X} label="Stop comparing" onClick={leaveComparison} />
    </>
  );
}

/** Between 1.5 and 1.29 the scheduler was rewritten, so no single change can be named. */
function differInDetail(...versions: [SchedulerVersion, SchedulerVersion]): boolean {
  const [before, after] = versions.map((version) => releaseNamed(version).traits.schedulingFramework);
  return versions[0] !== versions[1] && before === after;
}

function UpgradeLine({ upgrade }: { upgrade: Upgrade }): ReactNode {
  const embedded = useEmbed(({ embed }) => embed !== undefined);
  return (
    <p className="compare-upgrade">
      <span>{upgradeSentence(upgrade)}</span>
      {!embedded && (
        <Button small onClick={() => returnToRelease(upgrade.from)}>
          Back to {upgrade.from}
        </Button>
      )}
    </p>
  );
}

export function CompareView(): ReactNode {
  const [tab, setTab] = useState("grids");
  const [finding, setFinding] = useState(false);
  const matches = useMatches();
  const { text, dump, baseline: pinned } = useDocument();
  const baseline = useRun((run) => run.baseline);
  const timeline = useRun((run) => run.timeline);
  const { data } = useQuery("whatif.comparison", null, { withBaseline: true });
  const from =
    baseline && timeline && differInDetail(baseline.timeline.scheduler, timeline.scheduler)
      ? baseline.timeline.scheduler
      : undefined;
  const asked = useQuery("whatif.upgrade", from, { background: true });
  const upgrade = asked.pending ? undefined : asked.data;
  const releases = {
    id: "releases",
    title: "Releases",
    content: upgrade ? (
      <ReleaseChanges upgrade={upgrade} />
    ) : (
      <p className="empty">
        {asked.pending ? "Trying each change in turn." : "The scenario does not run on both releases."}
      </p>
    ),
  };
  const untouched = pinned?.text === text && pinned.dump === dump;
  const waiting = <p className="empty">Waiting for both sides to run.</p>;
  const grids = baseline && timeline && (
    <Grids before={baseline.timeline} after={timeline} moves={data?.moves} found={matches?.lightBefore} />
  );
  const table = baseline && timeline && data && (
    <NodesTable before={baseline.timeline} after={timeline} moves={data.moves} matches={matches} />
  );
  const findButton = (
    <IconButton
      small
      icon={Search}
      label="Find a node or pod"
      aria-pressed={finding}
      onClick={() => setFinding(!finding)}
    />
  );
  return (
    <section className="compare" aria-label="Comparison">
      <div className="fill">
        <Tabs
          label="Comparison"
          value={tab === releases.id && !from ? "grids" : tab}
          onChange={setTab}
          aside={
            <>
              {findButton}
              <Actions />
            </>
          }
          tabs={[
            { id: "grids", title: "Grids", content: grids ?? waiting },
            { id: "table", title: "Table", content: table ?? waiting },
            {
              id: "changes",
              title: "Changes",
              content: data ? <Changes comparison={data} matches={matches} /> : waiting,
            },
            ...(from ? [releases] : []),
            { id: "text", title: "Diff", content: <DiffEditor before={pinned?.text ?? ""} after={text} /> },
          ]}
        />
      </div>
      {finding && timeline && <FindBar timeline={timeline} onClose={() => setFinding(false)} />}
      <div className="compare-foot" aria-live="polite">
        {upgrade && <UpgradeLine upgrade={upgrade} />}
        {untouched ? "The baseline is pinned. Edit the text or turn a knob." : data && <Figures comparison={data} />}
      </div>
    </section>
  );
}
