import { type ReactNode, useState } from "react";
import type { AskTarget } from "../../store/ask.ts";
import { EMBED_PANELS, type EmbedPanel } from "../../store/embed.ts";
import { addressOf } from "../../store/session/address.ts";
import { useQuery } from "../../store/use-query.ts";
import { Check } from "../controls/Check.tsx";
import { CopyField } from "./CopyField.tsx";

const TITLES: Record<EmbedPanel, string> = { editor: "Editor", knobs: "Knobs", timeline: "Timeline", why: "Why" };

const MOST_KNOBS = 200;

function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

export function EmbedOptions({ hash, source }: { hash: string; source: AskTarget["on"] }): ReactNode {
  const [panels, setPanels] = useState<EmbedPanel[]>(["knobs", "timeline", "why"]);
  const [hidden, setHidden] = useState<string[]>([]);
  const knobs =
    useQuery("editor.knobTitles", panels.includes("knobs") ? null : undefined, { on: source }).data?.slice(
      0,
      MOST_KNOBS,
    ) ?? [];
  const chosen = knobs.filter(({ id }) => !hidden.includes(id));
  const shown = EMBED_PANELS.filter((panel) => panels.includes(panel) && (panel !== "knobs" || chosen.length > 0));
  const knobQuery = chosen.length < knobs.length ? chosen.map(({ id }) => `&knob=${encodeURIComponent(id)}`) : [];
  const address = addressOf(hash, `?embed=${shown.join(",")}${knobQuery.join("")}`);
  const height = panels.includes("why") ? 640 : 440;
  const code = `<iframe src="${address.replaceAll("&", "&amp;")}" title="Affinity Playground" width="100%" height="${height}" loading="lazy" style="border: 1px solid #8884; border-radius: 8px"></iframe>`;
  return (
    <>
      <fieldset className="share-choices">
        <legend>Beside the grid</legend>
        {EMBED_PANELS.map((panel) => (
          <Check key={panel} checked={panels.includes(panel)} onChange={() => setPanels(toggled(panels, panel))}>
            {TITLES[panel]}
          </Check>
        ))}
      </fieldset>
      {knobs.length > 0 && (
        <fieldset className="share-choices share-knobs">
          <legend>
            Knobs{" "}
            <button
              type="button"
              className="link"
              onClick={() => setHidden(chosen.length > 0 ? knobs.map(({ id }) => id) : [])}
            >
              {chosen.length > 0 ? "Choose none" : "Choose all"}
            </button>
          </legend>
          {knobs.map(({ id, label }) => (
            <Check key={id} checked={!hidden.includes(id)} onChange={() => setHidden(toggled(hidden, id))}>
              {label}
            </Check>
          ))}
        </fieldset>
      )}
      <CopyField label="Embed code" value={code} />
      <a href={address} target="_blank" rel="noreferrer">
        Preview
      </a>
    </>
  );
}
