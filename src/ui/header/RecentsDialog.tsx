import { Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { closeDialog } from "../../store/dialogs.ts";
import { currentDraftId } from "../../store/session/draft.ts";
import { deleteRecents, listRecents, type Recent } from "../../store/session/recents.ts";
import { openRecent } from "../../store/session/session.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Notice } from "../controls/Notice.tsx";
import "./dialogs.css";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function Row({ recent, onDelete }: { recent: Recent; onDelete(): void }): ReactNode {
  const [confirming, setConfirming] = useState(false);
  const { id, title, edited, savedAt } = recent;
  return (
    <li>
      <button
        type="button"
        className="recent"
        onClick={() => {
          closeDialog();
          void openRecent(recent);
        }}
      >
        <span>{title}</span>
        {id === currentDraftId() && (
          <span className="badge" data-tone="good">
            open
          </span>
        )}
        <small>
          {edited ? "Edited" : "Opened"} {WHEN.format(savedAt)}
        </small>
      </button>
      {confirming ? (
        <Button small once autoFocus onClick={onDelete} onBlur={() => setConfirming(false)}>
          Delete for good
        </Button>
      ) : (
        <IconButton icon={Trash2} label={`Delete ${title}`} onClick={() => setConfirming(true)} />
      )}
    </li>
  );
}

function StorageNote(): ReactNode {
  const [persisted, setPersisted] = useState(false);
  useEffect(() => void navigator.storage?.persisted().then(setPersisted), []);
  return (
    <p className="muted">
      {persisted
        ? "The browser has agreed to keep these until you clear this site's data."
        : "The browser may clear these when its disk is short of space, when a private window closes or, in Safari, after seven days without a visit."}{" "}
      Export a scenario to keep it for good.
    </p>
  );
}

export function RecentsDialog(): ReactNode {
  const [recents, setRecents] = useState<Recent[]>();
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    listRecents().then(setRecents, () => setFailed(true));
  }, []);
  return (
    <Dialog
      title="Recent scenarios"
      description="Kept in this browser only: the last 50 that you edited, and the last 10 that you opened."
      onClose={closeDialog}
    >
      {failed && <Notice tone="error">This browser's storage is turned off, so nothing can be kept.</Notice>}
      {recents?.length === 0 && <p className="empty">Nothing yet. A scenario is kept from your first edit.</p>}
      <ul className="recents">
        {recents?.map((recent) => (
          <Row
            key={recent.id}
            recent={recent}
            onDelete={() =>
              deleteRecents([recent])
                .then(listRecents)
                .then(setRecents, () => setFailed(true))
            }
          />
        ))}
      </ul>
      {!failed && <StorageNote />}
    </Dialog>
  );
}
