import { Fragment, type ReactNode, useState } from "react";
import { type Disruption, disruptionsIn } from "../../analysis/safety/disruptions.ts";
import type { Safety } from "../../analysis/safety/safety.ts";
import type { SafetyCell, SafetyRow } from "../../analysis/safety/table.ts";
import { DISRUPTION_TITLES, resultWords } from "../../analysis/safety/words.ts";
import { plural, shortName } from "../../model/phrase.ts";
import { openDraw } from "../../store/answers.ts";
import { LineLink } from "../controls/LineLink.tsx";
import { type Tone, ToneIcon } from "../controls/Notice.tsx";
import { useShortNames } from "../use-short-names.ts";

const PAGE = 25;
const TONES: Record<SafetyCell["result"], Tone> = {
  finishes: "good",
  strands: "warning",
  stops: "warning",
  sticks: "error",
};

function Cell({ cell, disruption }: { cell: SafetyCell | undefined; disruption: Disruption }): ReactNode {
  if (!cell)
    return <span className="safety-cell muted">{disruption === "scaleUp" ? "not autoscaled" : "not tried"}</span>;
  const { result, fewest, replicas, title, cause, alike, trials, draw } = cell;
  const isDown = fewest === 0 && replicas > 0;
  const hint = `Play “${title}”${cause ? `: ${cause}` : ""}. Like this in ${alike} of ${plural(trials, "trial")}.`;
  return (
    <button type="button" className="safety-cell" title={hint} onClick={() => openDraw(draw)}>
      <ToneIcon tone={isDown && result === "finishes" ? "warning" : TONES[result]} />
      {resultWords(cell, disruption)}{" "}
      <span className={isDown ? "safety-down" : "muted"}>
        <span className="safety-dot">· </span>
        {fewest}/{replicas} up
      </span>
    </button>
  );
}

/** Whatever sticks; failing that, the first pod that is not replaced. */
function Causes({ cells, columns }: Pick<SafetyRow, "cells"> & { columns: number }): ReactNode {
  const shortened = useShortNames();
  const all = Object.values(cells);
  const stuck = all.filter(({ result }) => result === "sticks");
  return (stuck.length > 0 ? stuck : all.filter(({ cause }) => cause).slice(0, 1)).map(
    ({ title, cause, message, setting, line }) => (
      <tr key={title} className="safety-cause">
        <td colSpan={columns + 1} className="muted" title={message}>
          {shortened(`${title}: ${cause}.`)}{" "}
          {setting && (
            <>
              Look at <code>{setting}</code>
            </>
          )}{" "}
          <LineLink line={line} />
        </td>
      </tr>
    ),
  );
}

export function SafetyTable({ safety: { rows, seeds } }: { safety: Safety }): ReactNode {
  const [count, setCount] = useState(PAGE);
  const disruptions = disruptionsIn(rows);
  return (
    <>
      <table className="safety-table" aria-label="Disruptions">
        <thead>
          <tr>
            <th scope="col">Workload</th>
            {disruptions.map((disruption) => (
              <th key={disruption} scope="col">
                {DISRUPTION_TITLES[disruption]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, count).map(({ workload, kind, cells }) => (
            <Fragment key={`${kind} ${workload}`}>
              <tr>
                <th scope="row">{shortName(workload)}</th>
                {disruptions.map((disruption) => (
                  <td key={disruption} data-title={DISRUPTION_TITLES[disruption]}>
                    <Cell cell={cells[disruption]} disruption={disruption} />
                  </td>
                ))}
              </tr>
              <Causes cells={cells} columns={disruptions.length} />
            </Fragment>
          ))}
        </tbody>
      </table>
      {rows.length > count && (
        <button type="button" className="link" onClick={() => setCount(count + PAGE)}>
          Show more of {plural(rows.length, "workload")}
        </button>
      )}
      <p className="answer-notes muted">
        Each cell is the worst trial over {plural(seeds, "seed")}, with the fewest replicas available. Click one to play
        it.
      </p>
    </>
  );
}
