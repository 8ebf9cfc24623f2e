import { type FormEvent, type ReactNode, useId, useState } from "react";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Notice } from "../controls/Notice.tsx";
import "./cluster-edits.css";

/** The trimmed text of a field, by its name. */
export type Answers = (name: string) => string;

interface FormDialogProps {
  title: string;
  description: string;
  action: string;
  /** Resolves to the reason if it cannot be done, and the form then stays open. */
  onSubmit(answers: Answers): Promise<string | undefined>;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog({ action, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  const form = useId();
  const [refusal, setRefusal] = useState<string>();
  const [busy, setBusy] = useState(false);

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (busy) return;
    const data = new FormData(event.currentTarget);
    setBusy(true);
    const reason = await onSubmit((name) => String(data.get(name) ?? "").trim());
    setBusy(false);
    if (reason) setRefusal(reason);
    else dialog.onClose();
  }

  const footer = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={form} aria-busy={busy}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer}>
      <form id={form} className="cluster-edit-form" onSubmit={submit}>
        {children}
        {refusal && (
          <div role="alert" className="cluster-edit-whole">
            <Notice tone="error">{refusal}</Notice>
          </div>
        )}
      </form>
    </Dialog>
  );
}
