import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { plural } from "../../model/phrase.ts";
import { useDocument } from "../../store/document.ts";
import { useEmbed } from "../../store/embed.ts";
import { useChosen } from "../../store/focus.ts";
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
  isImported: boolean;
  startsOpen: boolean;
}

function Group({ name, knobs, isImported, startsOpen }: GroupProps): ReactNode {
  const [chosen, setOpen] = useState<boolean>();
  const isOpen = chosen ?? startsOpen;
  return (
    <section className="knob-group">
      <button type="button" className="knob-heading" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <ChevronRight aria-hidden />
        <strong>{name}</strong>
        {isOpen && isImported && <span className="muted">imported: a turn copies it into the text</span>}
        {!isOpen && <span className="muted">{plural(knobs.length, "knob")}</span>}
      </button>
      {isOpen && <KnobRows knobs={knobs} />}
    </section>
  );
}

/** Beside a real cluster, the scheduler's weights are the last thing to turn. */
function isOwn({ knobs }: Pick<GroupProps, "knobs">): boolean {
  return knobs[0]?.kind !== "pluginWeight";
}

function BrokenNotice(): ReactNode {
  const line = useRun(({ diagnostics }) => diagnostics.find(({ severity }) => severity === "error")?.line);
  return (
    <Notice tone="warning">
      The knobs are off while the text has an error: <LineLink line={line} of="latest" />
    </Notice>
  );
}

export function KnobsPanel(): ReactNode {
  const [search, setSearch] = useState("");
  const ids = useEmbed(({ embed }) => embed?.knobs);
  const hasDump = useDocument(({ dump }) => dump !== undefined);
  const chosen = useChosen((state) => (hasDump ? state.chosen : undefined));
  const { data, pending, error } = useQuery("editor.knobs", { ids, search, chosen });
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => void (chosen && panel.current?.parentElement?.scrollTo(0, 0)), [chosen]);
  const shown = useRun((run) => run.shown);
  const isBroken = useRun((run) => run.stale);
  const isCurrent = useDocument(({ text }) => text === shown?.text) && !pending;
  const { groups = [], total = 0 } = data ?? {};
  const isMany = !ids && total > FEW_GROUPS;
  useLayoutEffect(() => useLag.setState({ isBehind: !isCurrent }), [isCurrent]);
  return (
    <div className="knobs" ref={panel}>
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
      {groups.map((group, index) => (
        <Group key={group.name} {...group} startsOpen={(!isMany || index === 0) && (!hasDump || isOwn(group))} />
      ))}
      {hasDump && !ids && data && !search && (
        <p className="knobs-hint muted">
          {chosen &&
            !data.hasChosen &&
            `No knobs: ${chosen.node ? "that node is in no known pool" : "the import lacks that pod’s workload"}. `}
          Select a pod for its workload’s knobs, or a node for its pool’s.
        </p>
      )}
      {data && groups.length === 0 && <p className="empty">No knob goes by that name.</p>}
    </div>
  );
}
