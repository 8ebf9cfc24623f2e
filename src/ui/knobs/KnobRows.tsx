import { ChartSpline } from "lucide-react";
import { Popover } from "radix-ui";
import { Fragment, memo, type ReactNode } from "react";
import { knobTitle } from "../../analysis/knobs/knob.ts";
import { useOverlay } from "../../store/overlay.ts";
import { useRun } from "../../store/run.ts";
import { revealLine } from "../../store/view.ts";
import type { PlacedKnob } from "../../worker/queries/editor.ts";
import { IconButton } from "../controls/Button.tsx";
import { useCurrentLine } from "../controls/LineLink.tsx";
import { deferred } from "../layout/deferred.tsx";
import { KnobControl } from "./KnobControl.tsx";

const TippingPoint = deferred(async () => (await import("../answers/TippingPoint.tsx")).TippingPoint);

function TippingButton({ knob }: { knob: PlacedKnob }): ReactNode {
  const stale = useRun((run) => run.stale);
  const predicting = useOverlay((overlay) => overlay.scoresHidden);
  const title = `Tipping point of ${knobTitle(knob)}`;
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <IconButton small icon={ChartSpline} className="knob-tipping" label={title} disabled={stale || predicting} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="floating knob-popover"
          aria-label={title}
          side="bottom"
          align="start"
          collisionPadding={8}
        >
          <TippingPoint knob={knob} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function KnobLabel({
  knob: { label, line: counted, note },
  above,
}: {
  knob: PlacedKnob;
  above: string | undefined;
}): ReactNode {
  const line = useCurrentLine(counted);
  // Under its term's row, "near a, weight" is only "weight".
  const [term, own] = label.split(", ");
  const isUnderTerm = own !== undefined && above === term;
  const shared = { className: "knob-label", "data-indented": isUnderTerm || undefined };
  if (line === undefined) {
    return (
      <span {...shared} title={note}>
        {isUnderTerm ? own : label}
      </span>
    );
  }
  return (
    <button
      type="button"
      {...shared}
      title={`${label}: go to line ${line}. ${note ?? ""}`.trim()}
      onClick={() => revealLine(line)}
    >
      {isUnderTerm ? own : label}
    </button>
  );
}

/** A row for each knob, except that a term's topology key sits beside its switch. */
function rowsOf(knobs: readonly PlacedKnob[]): PlacedKnob[][] {
  const rows: PlacedKnob[][] = [];
  for (const knob of knobs) {
    const row = rows.at(-1);
    if (knob.kind === "topologyKey" && row?.[0]?.label === knob.label.split(", ")[0]) row?.push(knob);
    else rows.push([knob]);
  }
  return rows;
}

/** Each run makes every knob anew, but few of them differ. */
const KnobRow = memo(
  function KnobRow({ row, above }: { row: PlacedKnob[]; above: string | undefined }): ReactNode {
    return (
      <div className="knob-row">
        <KnobLabel knob={row[0]!} above={above} />
        {row.map((knob) => (
          <Fragment key={knob.id}>
            <KnobControl knob={knob} />
            <TippingButton knob={knob} />
          </Fragment>
        ))}
      </div>
    );
  },
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);

export function KnobRows({ knobs }: { knobs: readonly PlacedKnob[] }): ReactNode {
  return rowsOf(knobs).map((row, index, rows) => (
    <KnobRow key={row[0]!.id} row={row} above={rows[index - 1]?.[0]?.label} />
  ));
}
