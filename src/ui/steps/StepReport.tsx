// What an upgrade or a pass of the descheduler came to, under its step.
import type { ReactNode } from "react";
import { groupBy } from "../../model/collections.ts";
import type { DeschedulerEntry, PickedPod } from "../../model/descheduler.ts";
import { passOf } from "../../model/descheduler-words.ts";
import { bareName, figure, listOf, plural } from "../../model/phrase.ts";
import type { PlayedStep } from "../../model/timeline.ts";
import type { UpgradeOutcome } from "../../model/upgrade.ts";
import { poolUpgradeSentence, upgradeCells } from "../../model/upgrade-words.ts";

const MOST_ROWS = 12;

function More({ count }: { count: number }): ReactNode {
  return count > MOST_ROWS && <p className="muted">And {figure(count - MOST_ROWS)} more.</p>;
}

function Upgrade({ outcome }: { outcome: UpgradeOutcome }): ReactNode {
  const [head, ...rows] = upgradeCells(outcome);
  return (
    <div className="steps-report">
      <p>{poolUpgradeSentence(outcome)}</p>
      {head && (
        <table aria-label={`Workloads in the upgrade of ${outcome.pool}`}>
          <thead>
            <tr>
              {head.map((title) => (
                <th key={title} scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, MOST_ROWS).map(([name, ...cells]) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {cells.map((cell, column) => (
                  <td key={head[column + 1]}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <More count={rows.length} />
    </div>
  );
}

function Picked({ verb, entries }: { verb: string; entries: readonly DeschedulerEntry[] }): ReactNode {
  const groups = [...groupBy(entries, ({ strategy, reason }) => `${reason} (${strategy})`)];
  return (
    <>
      {groups.slice(0, MOST_ROWS).map(([why, alike]) => (
        <p key={why}>
          {verb}{" "}
          <strong>
            {listOf(
              alike.map(({ pod }) => bareName(pod)),
              3,
            )}
          </strong>
          . <span className="muted">{why}</span>
        </p>
      ))}
      <More count={groups.length} />
    </>
  );
}

function Pass({ picked }: { picked: readonly PickedPod[] }): ReactNode {
  const { evicted, spared } = passOf(picked);
  return (
    <div className="steps-report">
      {evicted.length === 0 && (
        <p>
          {spared.length > 0
            ? `It evicts nothing, and spares ${plural(spared.length, "pod")}.`
            : "No strategy finds a pod to evict."}
        </p>
      )}
      <Picked verb="Evicts" entries={evicted} />
      <Picked verb="Spares" entries={spared} />
    </div>
  );
}

export function StepReport({ step: { upgrade, picked } }: { step: PlayedStep }): ReactNode {
  if (upgrade) return <Upgrade outcome={upgrade} />;
  return picked && <Pass picked={picked} />;
}
