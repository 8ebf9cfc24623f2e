import { Download } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { plural } from "../../model/phrase.ts";
import type { Saved } from "../../scenario/saved.ts";
import { ask } from "../../store/ask.ts";
import { closeDialog } from "../../store/dialogs.ts";
import { useRun } from "../../store/run.ts";
import { addressOf } from "../../store/session/address.ts";
import { type Link, LONGEST_CHAT_LINK, writeLink } from "../../store/session/link.ts";
import { snapshot } from "../../store/session/snapshot.ts";
import { Button } from "../controls/Button.tsx";
import { Check } from "../controls/Check.tsx";
import { copy } from "../controls/copy.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { Notice } from "../controls/Notice.tsx";
import { CopyField } from "./CopyField.tsx";
import { EmbedOptions } from "./EmbedOptions.tsx";
import { downloadScenario } from "./exports.ts";
import "./share.css";

interface Offer {
  saved?: Saved;
  link: Link;
  caveats: string[];
}

async function offer(renaming: boolean, signal: AbortSignal): Promise<Offer> {
  const own = snapshot();
  if (!renaming) return { saved: own, link: await writeLink(own), caveats: [] };
  const renamed = await ask("share.renamed", null, { background: true, signal }).catch(() => undefined);
  if (!renamed) return { link: { refusal: "The names in this scenario could not be replaced." }, caveats: [] };
  // The baseline and the grouping label hold real names.
  const saved = { text: renamed.text, dump: renamed.dump, view: { ...own.view, groupBy: undefined } };
  const caveats = [
    ...(renamed.samePlacement ? [] : ["With the new names, some pods land elsewhere."]),
    ...(own.baseline ? ["The baseline of the comparison is left out."] : []),
  ];
  return { saved, link: await writeLink(saved), caveats };
}

export function ShareDialog(): ReactNode {
  const broken = useRun(({ timeline, stale }) => !timeline || stale);
  const [renaming, setRenaming] = useState(false);
  const [offered, setOffered] = useState<Offer>();

  useEffect(() => {
    const controller = new AbortController();
    setOffered(undefined);
    void offer(renaming, controller.signal).then((made) => {
      if (controller.signal.aborted) return;
      setOffered(made);
      // Opening this dialog put the real names on the clipboard.
      if (renaming && made.link.hash) void copy("Link with new names", addressOf(made.link.hash));
    });
    return () => controller.abort();
  }, [renaming]);

  const { saved, link, caveats = [] } = offered ?? {};
  const address = link?.hash && addressOf(link.hash);
  return (
    <Dialog
      title="Share"
      description="The link holds the scenario and this decision. Nothing is uploaded."
      onClose={closeDialog}
      footer={
        <Button
          icon={Download}
          disabled={!saved}
          onClick={() => saved && downloadScenario(saved, renaming ? "scenario" : undefined)}
        >
          Save as a file
        </Button>
      }
    >
      {link?.refusal ? <Notice tone="warning">{link.refusal}</Notice> : <CopyField label="Link" value={address} />}
      {address && address.length > LONGEST_CHAT_LINK && (
        <Notice tone="warning">
          At {plural(address.length, "character")}, this link is too long for some chat tools, which will cut it. A file
          is safer.
        </Notice>
      )}
      <Check checked={renaming} disabled={broken} onChange={setRenaming}>
        Replace names and label values
        <small>
          {broken
            ? "This needs a text that runs."
            : "Comments go too. Ties are pinned, so the pods land as they do here."}
        </small>
      </Check>
      {caveats.map((caveat) => (
        <Notice key={caveat} tone="warning">
          {caveat}
        </Notice>
      ))}
      {saved && link?.hash && (
        <details className="share-embed">
          <summary>Embed in a page</summary>
          <div>
            <EmbedOptions hash={link.hash} source={renaming ? saved : "shown"} />
          </div>
        </details>
      )}
    </Dialog>
  );
}
