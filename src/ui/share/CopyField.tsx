import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../controls/Button.tsx";
import { copy } from "../controls/copy.ts";

export function CopyField({ label, value }: { label: string; value: string | undefined }): ReactNode {
  return (
    <div className="share-field">
      <input
        className="input"
        aria-label={label}
        readOnly
        value={value ?? ""}
        onClick={({ currentTarget }) => currentTarget.select()}
      />
      <Button
        icon={Copy}
        disabled={!value}
        aria-label={`Copy the ${label.toLowerCase()}`}
        onClick={() => value && copy(label, value)}
      >
        Copy
      </Button>
    </div>
  );
}
