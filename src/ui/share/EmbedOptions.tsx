import { type ReactNode, useState } from "react";
import { EMBED_PANELS, type EmbedPanel } from "../../store/embed.ts";
import { addressOf } from "../../store/session/address.ts";
import { Check } from "./Check.tsx";
import { CopyField } from "./CopyField.tsx";

const TITLES: Record<EmbedPanel, string> = { editor: "Editor", knobs: "Knobs", timeline: "Timeline", why: "Why" };

function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

export function EmbedOptions({ hash }: { hash: string }): ReactNode {
  const [panels, setPanels] = useState<EmbedPanel[]>(["knobs", "timeline", "why"]);
  const address = addressOf(hash, `?embed=${EMBED_PANELS.filter((panel) => panels.includes(panel)).join(",")}`);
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
      <CopyField label="Embed code" value={code} />
      <a href={address} target="_blank" rel="noreferrer">
        Preview
      </a>
    </>
  );
}
