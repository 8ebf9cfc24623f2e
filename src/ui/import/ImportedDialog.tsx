import { type ReactNode, useState } from "react";
import { ask } from "../../store/ask.ts";
import { useDocument } from "../../store/document.ts";
import { edit } from "../../store/edit.ts";
import { useQuery } from "../../store/use-query.ts";
import { revealLine } from "../../store/view.ts";
import type { Editable } from "../../worker/queries/import.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { VirtualList } from "../controls/VirtualList.tsx";

async function bringIntoText({ id, line }: Editable): Promise<void> {
  if (line !== undefined) return revealLine(line);
  const object = await ask("import.object", id, { on: "latest" });
  const end = useDocument.getState().text.split("\n").length;
  if (object && (await edit([{ op: "add", object }]))) revealLine(end);
}

export function ImportedDialog({ onClose }: { onClose(): void }): ReactNode {
  const [search, setSearch] = useState("");
  const objects = useQuery("import.editable", search, { on: "latest" }).data;

  function choose(chosen: Editable): void {
    onClose();
    void bringIntoText(chosen);
  }

  return (
    <Dialog
      title="Edit an imported object"
      description="It is copied into the text, where your changes override the cluster's. Delete the copy to go back."
      onClose={onClose}
    >
      <input
        className="input"
        type="search"
        aria-label="Find by kind, namespace or name"
        placeholder="Find by kind, namespace or name"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      {objects?.length === 0 ? (
        <p className="empty">No workload, Pending pod or node{search && " matches"}.</p>
      ) : (
        <VirtualList label="Imported objects" items={objects ?? []} rowHeight={30} className="import-list">
          {(object) => (
            <button type="button" className="import-object" onClick={() => choose(object)}>
              <span className="muted">{object.kind === "Pod" ? "Pending pod" : object.kind}</span>
              <span className="import-text">{object.name}</span>
              {object.line !== undefined && <span className="badge">line {object.line}</span>}
            </button>
          )}
        </VirtualList>
      )}
    </Dialog>
  );
}
