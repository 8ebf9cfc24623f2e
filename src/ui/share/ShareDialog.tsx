import { Download } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { plural } from "../../model/phrase.ts";
import type { Saved } from "../../scenario/saved.ts";
import { closeDialog } from "../../store/dialogs.ts";
import { addressOf } from "../../store/session/address.ts";
import { type Link, LONGEST_CHAT_LINK, writeLink } from "../../store/session/link.ts";
import { snapshot } from "../../store/session/snapshot.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Notice } from "../controls/Notice.tsx";
import { CopyField } from "./CopyField.tsx";
import { EmbedOptions } from "./EmbedOptions.tsx";
import { downloadScenario } from "./exports.ts";
import "./share.css";

export function ShareDialog(): ReactNode {
  const [shared, setShared] = useState<{ saved: Saved; link: Link }>();
  useEffect(() => {
    const saved = snapshot();
    void writeLink(saved).then((link) => setShared({ saved, link }));
  }, []);
  const { hash, refusal } = shared?.link ?? {};
  const address = hash && addressOf(hash);
  return (
    <Dialog
      title="Share"
      description="The link itself holds the scenario and opens at this decision. Nothing is uploaded."
      onClose={closeDialog}
      footer={
        <Button icon={Download} disabled={!shared} onClick={() => shared && downloadScenario(shared.saved)}>
          Save as a file
        </Button>
      }
    >
      {refusal ? <Notice tone="warning">{refusal}</Notice> : <CopyField label="Link" value={address} />}
      {address && address.length > LONGEST_CHAT_LINK && (
        <Notice tone="warning">
          At {plural(address.length, "character")}, this link is too long for some chat tools, which will cut it. The
          file is safer.
        </Notice>
      )}
      {hash && (
        <details className="share-embed">
          <summary>Embed in a page</summary>
          <div>
            <EmbedOptions hash={hash} />
          </div>
        </details>
      )}
    </Dialog>
  );
}
