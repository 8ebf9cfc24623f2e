import { Copy, FolderOpen } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Button, IconButton } from "../controls/Button.tsx";
import { copy } from "../controls/copy.ts";
import { Dialog } from "../controls/Dialog.tsx";

const COMMAND =
  "kubectl get nodes,namespaces,pods,services,deployments,replicasets,statefulsets,daemonsets,jobs," +
  "cronjobs,hpa,pdb,pv,pvc,storageclasses,csinodes,csidrivers,csistoragecapacities," +
  "priorityclasses,limitranges,resourcequotas,runtimeclasses -A -o json > cluster.json";

interface OpenDialogProps {
  onFiles(files: File[]): void;
  onClose(): void;
}

export function OpenDialog({ onFiles, onClose }: OpenDialogProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <Dialog
      title="Open"
      description="A scenario, your own manifests, or a whole cluster, in YAML or JSON."
      onClose={onClose}
    >
      <div className="import-picker">
        <Button variant="primary" icon={FolderOpen} onClick={() => picker.current?.click()}>
          Choose files…
        </Button>
        <span className="muted wide-only">or drop or paste them anywhere on the page</span>
        <input ref={picker} type="file" multiple hidden onChange={({ target }) => onFiles([...(target.files ?? [])])} />
      </div>
      <section className="import-how">
        <h3>To try changes on your own cluster, open what this saves</h3>
        <div className="import-command">
          <code>
            {COMMAND.split(/(?<=,|classes )/).map((part) => (
              <span key={part}>{part}</span>
            ))}
          </code>
          <IconButton icon={Copy} label="Copy the command" onClick={() => void copy("Command", COMMAND)} />
        </div>
        <p className="muted">
          The file never leaves your browser. Only what scheduling reads is kept, such as names, labels and requests: no
          Secrets, ConfigMaps, env or args.
        </p>
      </section>
    </Dialog>
  );
}
