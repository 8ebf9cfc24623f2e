import { Download } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { listOf, plural } from "../../model/phrase.ts";
import { closeDialog } from "../../store/dialogs.ts";
import { useRun } from "../../store/run.ts";
import { addressOf } from "../../store/session/address.ts";
import { LONGEST_CHAT_LINK } from "../../store/session/link.ts";
import { type Disclosure, offer, type ShareOffer, useDisclosure } from "../../store/session/offer.ts";
import { Button } from "../controls/Button.tsx";
import { Check } from "../controls/Check.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Notice } from "../controls/Notice.tsx";
import { CopyField } from "./CopyField.tsx";
import { copyOffered } from "./copy-link.ts";
import { EmbedOptions } from "./EmbedOptions.tsx";
import { downloadScenario } from "./exports.ts";
import "./share.css";

export function ShareDialog(): ReactNode {
  const broken = useRun(({ timeline, stale }) => !timeline || stale);
  const disclosure = useDisclosure();
  const renaming = disclosure === "renamed";
  const [making, setMaking] = useState(() => offer(disclosure));
  const [offered, setOffered] = useState<ShareOffer>();

  useEffect(() => {
    let isWanted = true;
    void making.then((made) => isWanted && setOffered(made));
    return () => {
      isWanted = false;
    };
  }, [making]);

  /** The clipboard follows, since opening this dialog put another link on it. */
  function choose(chosen: Disclosure): void {
    useDisclosure.setState(chosen);
    const made = offer(chosen);
    setOffered(undefined);
    setMaking(made);
    void copyOffered(made);
  }

  const { saved, link, leftOut = [], caveats = [] } = offered ?? {};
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
      {leftOut.length > 0 && (
        <Notice tone="info">
          Left out of the link, as scheduling does not read them: {listOf(leftOut, 8)}. Your own text keeps all.
        </Notice>
      )}
      <Check checked={renaming} disabled={broken && !renaming} onChange={(on) => choose(on ? "renamed" : "read")}>
        Replace names and label values
        <small>
          {broken
            ? "This needs a text that runs."
            : "Keys and comments too. Ties are pinned, so the pods land as they do here."}
        </small>
      </Check>
      <Check checked={disclosure === "typed"} onChange={(on) => choose(on ? "typed" : "read")}>
        Include everything, as typed
        <small>Also env values, args, annotations and other objects, which may hold passwords.</small>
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
