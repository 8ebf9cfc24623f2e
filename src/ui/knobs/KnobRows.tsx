import { ChartSpline } from "lucide-react";
import { Popover } from "radix-ui";
import { Fragment, type ReactNode } from "react";
import { knobTitle } from "../../analysis/knobs/knob.ts";
import { revealLine } from "../../store/view.ts";
import type { PlacedKnob } from "../../worker/queries/editor.ts";
import { IconButton } from "../controls/Button.tsx";
import { deferred } from "../layout/deferred.tsx";
import { KnobControl } from "./KnobControl.tsx";
import type { Freshness } from "./use-turn.ts";

const TippingPoint = deferred(async () => (await import("../answers/TippingPoint.tsx")).TippingPoint);

function TippingButton({ knob, disabled }: { knob: PlacedKnob; disabled: boolean }): ReactNode {
  const title = `Tipping point of ${knobTitle(knob)}`;
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <IconButton small icon={ChartSpline} className="knob-tipping" label={title} disabled={disabled} />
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

function KnobLabel({ knob: { label, line, note }, above }: { knob: PlacedKnob; above: string | undefined }): ReactNode {
  // Under its term's row, "near a, weight" is only "weight".
  const [term, own] = label.split(", ");
  const isUnderTerm = own !== undefined && above === term;
  const shared = { className: "knob-label", "data-indented": isUnderTerm || undefined };
  if (line === undefined) {
    return (
      <span {...shared} title={note}>
        {label}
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

export function KnobRows({ knobs, freshness }: { knobs: readonly PlacedKnob[]; freshness: Freshness }): ReactNode {
  return rowsOf(knobs).map((row, index, rows) => (
    <div className="knob-row" key={row[0]!.id}>
      <KnobLabel knob={row[0]!} above={rows[index - 1]?.[0]?.label} />
      {row.map((knob) => (
        <Fragment key={knob.id}>
          <KnobControl knob={knob} freshness={freshness} />
          <TippingButton knob={knob} disabled={freshness === "broken"} />
        </Fragment>
      ))}
    </div>
  ));
}
