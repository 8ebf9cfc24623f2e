import type { ReactNode } from "react";
import type { Offer } from "../../analysis/autoscaler/offers.ts";
import { plural } from "../../model/phrase.ts";
import { edit } from "../../store/edit.ts";
import { Button } from "../controls/Button.tsx";

/** Each change rereads the text, so a great many are not offered at once. */
const MOST_AT_ONCE = 40;

export function Offers({ offers }: { offers: readonly Offer[] }): ReactNode {
  const shown = offers.slice(0, MOST_AT_ONCE);
  const providers = [...new Set(shown.flatMap(({ provider }) => provider ?? []))];
  return (
    <div className="autoscaler-offers">
      {providers.length > 0 && (
        <p className="muted">
          These pools come from the nodes' {providers.join(" and ")} labels. Nodes do not tell their group's limits, so
          set min and max to your own afterwards.
        </p>
      )}
      {shown.length > 1 && (
        <Button small variant="primary" onClick={() => edit(shown.map(({ change }) => change))}>
          Autoscale these {shown.length} pools
        </Button>
      )}
      {shown.map(({ pool, nodes, max, change }) => (
        <Button key={pool} small onClick={() => edit([change])}>
          Autoscale {pool}{" "}
          <span className="muted">
            {plural(nodes, "node")}, up to {max}
          </span>
        </Button>
      ))}
    </div>
  );
}
