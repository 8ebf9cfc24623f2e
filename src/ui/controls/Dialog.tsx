import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useState } from "react";
import { IconButton } from "./Button.tsx";
import "./dialog.css";

interface DialogProps {
  title: string;
  description: ReactNode;
  wide?: boolean;
  /** Buttons, the main one last. */
  footer?: ReactNode;
  onClose(): void;
  children?: ReactNode;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, description, wide, footer, onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(() => {
    const menu = document.activeElement?.closest("[role=menu]");
    return menu ? document.getElementById(menu.getAttribute("aria-labelledby") ?? "") : document.activeElement;
  });
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="dialog-scrim" />
        <Primitive.Content
          className="floating dialog"
          data-wide={wide}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
        >
          <div className="dialog-head">
            <Primitive.Title>{title}</Primitive.Title>
            <Primitive.Description className="muted">{description}</Primitive.Description>
          </div>
          <div className="dialog-body">{children}</div>
          {footer && <div className="dialog-foot">{footer}</div>}
          <Primitive.Close asChild>
            <IconButton className="dialog-close" icon={X} label="Close" />
          </Primitive.Close>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
