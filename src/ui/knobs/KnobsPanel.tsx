import { ChevronRight } from "lucide-react";
import { type ReactNode, useLayoutEffect, useState } from "react";
import { plural } from "../../model/phrase.ts";
import { useDocument } from "../../store/document.ts";
import { useEmbed } from "../../store/embed.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import type { PlacedKnob } from "../../worker/queries/editor.ts";
import { LineLink } from "../controls/LineLink.tsx";
import { Notice } from "../controls/Notice.tsx";
import { KnobRows } from "./KnobRows.tsx";
import "./knobs.css";
import { useLag } from "./use-turn.ts";

/** With more groups than this, only the first is open and a search box appears. */
const FEW_GROUPS = 8;

interface GroupProps {
  name: string;
  knobs: PlacedKnob[];
  startsOpen: boolean;
}

function Group({ name, knobs, startsOpen }: GroupProps): ReactNode {
  const [chosen, setOpen] = useState<boolean>();
  const isOpen = chosen ?? startsOpen;
  return (
    <section className="knob-group">
      <button type="button" className="knob-heading" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <ChevronRight aria-hidden />
        <strong>{name}</strong>
        {!isOpen && <span className="muted">{plural(knobs.length, "knob")}</span>}
      </button>
      {isOpen && <KnobRows knobs={knobs} />}
    </section>
  );
}

function BrokenNotice(): ReactNode {
  const line = useRun(({ diagnostics }) => diagnostics.find(({ severity }) => severity === "error")?.line);
  return (
    <Notice tone="warning">
      The knobs are off while the text has an error: <LineLink line={line} />
    </Notice>
  );
}

export function KnobsPanel(): ReactNode {
  const [search, setSearch] = useState("");
  const ids = useEmbed(({ embed }) => embed?.knobs);
  const { data, pending, error } = useQuery("editor.knobs", { ids, search });
  const shown = useRun((run) => run.shown);
  const isBroken = useRun((run) => run.stale);
  const isCurrent = useDocument(({ text }) => text === shown?.text) && !pending;
  const { groups = [], total = 0 } = data ?? {};
  const isMany = !ids && total > FEW_GROUPS;
  useLayoutEffect(() => useLag.setState({ isBehind: !isCurrent }), [isCurrent]);
  return (
    <div className="knobs">
      {isBroken && <BrokenNotice />}
      {error && <Notice tone="error">{error}</Notice>}
      {(isMany || search) && (
        <input
          className="input"
          type="search"
          aria-label="Find a workload's knobs"
          placeholder={`Find among ${plural(total, "group")}`}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      {groups.map(({ name, knobs }, index) => (
        <Group key={name} name={name} knobs={knobs} startsOpen={!isMany || index === 0} />
      ))}
      {data && groups.length === 0 && <p className="empty">No knob goes by that name.</p>}
    </div>
  );
}
