import { X } from "lucide-react";
import type { ReactNode } from "react";
import { dismiss, useToasts } from "../../store/toasts.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { ToneIcon } from "../controls/Notice.tsx";
import "./toasts.css";

export function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <section className="toasts" aria-label="Messages" aria-live="polite">
      {toasts.map((toast) => (
        <div key={toast.message} className="floating toast" role={toast.tone === "error" ? "alert" : undefined}>
          <ToneIcon tone={toast.tone ?? "info"} />
          <p>{toast.message}</p>
          {toast.action && (
            <Button
              small
              onClick={() => {
                dismiss(toast);
                toast.action?.run();
              }}
            >
              {toast.action.label}
            </Button>
          )}
          <IconButton small icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
        </div>
      ))}
    </section>
  );
}
