import { ArrowLeftRight, Pin, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { leaveComparison, repinBaseline, swapSides } from "../../store/compare.ts";
import { useDocument } from "../../store/document.ts";
import { useEmbed } from "../../store/embed.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { Tabs } from "../controls/Tabs.tsx";
import { DiffEditor } from "../editor/DiffEditor.ts";
import { Changes } from "./Changes.tsx";
import { Figures } from "./Figures.tsx";
import { Grids } from "./Grids.tsx";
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

export function CompareView(): ReactNode {
  const [tab, setTab] = useState("grids");
  const { text, dump, baseline: pinned } = useDocument();
  const baseline = useRun((run) => run.baseline);
  const timeline = useRun((run) => run.timeline);
  const { data } = useQuery("whatif.comparison", null, { withBaseline: true });
  const untouched = pinned?.text === text && pinned.dump === dump;
  const waiting = <p className="empty">Waiting for both sides to run.</p>;
  const grids = baseline && timeline && <Grids before={baseline.timeline} after={timeline} moves={data?.moves} />;
  return (
    <section className="compare" aria-label="Comparison">
      <div className="fill">
        <Tabs
          label="Comparison"
          value={tab}
          onChange={setTab}
          aside={<Actions />}
          tabs={[
            { id: "grids", title: "Grids", content: grids ?? waiting },
            { id: "changes", title: "Changes", content: data ? <Changes comparison={data} /> : waiting },
            { id: "text", title: "Diff", content: <DiffEditor before={pinned?.text ?? ""} after={text} /> },
          ]}
        />
      </div>
      <div className="compare-foot" aria-live="polite">
        {untouched ? "The baseline is pinned. Edit the text or turn a knob." : data && <Figures comparison={data} />}
      </div>
    </section>
  );
}
