import { DropdownMenu } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import type { Pointed } from "../../grid/view.ts";
import { pinNode } from "../../store/view.ts";
import { GroupItems, NodeItems, PodItems } from "./place-items.tsx";
import { useEnding } from "./use-ending.ts";

export interface PlaceMenuProps extends Pointed {
  /** Unmounts the menu and gives focus back to the grid. */
  onClose(): void;
}

/** The menu hangs from the top of a card, where its button is, and so leaves the name in view. */
const CARD_HEAD = 24;

/** What can be done to a node, a group or a pod. It is open while it is mounted. */
export function PlaceMenu({ target, anchor, onClose }: PlaceMenuProps): ReactNode {
  const ending = useEnding();
  const [{ left, top, width, height }] = useState(() => anchor.getBoundingClientRect());
  const [open, setOpen] = useState(true);
  const [dialog, showDialog] = useState<ReactNode>();
  // A pinned card would lie under the menu, and then hide what the menu does.
  useEffect(() => pinNode(undefined), []);
  useEffect(() => {
    if (!open && !dialog) onClose();
  }, [open, dialog, onClose]);

  if (!open || !ending) return dialog;
  const props = { ending, showDialog, onClose: () => showDialog(undefined) };
  const name = target.kind === "node" || target.kind === "pod" ? target.name : "the group";
  // The menu stands by its trigger, and what was pointed at is D3's, so an unseen trigger is laid over it.
  const trigger = (
    <DropdownMenu.Trigger asChild>
      <span
        aria-hidden
        style={{ position: "fixed", left, top, width, height: Math.min(height, CARD_HEAD), pointerEvents: "none" }}
      />
    </DropdownMenu.Trigger>
  );
  return (
    <DropdownMenu.Root open onOpenChange={setOpen}>
      {createPortal(trigger, document.body)}
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="floating menu"
          aria-label={`Actions for ${name}`}
          aria-labelledby={undefined}
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          {target.kind === "node" && <NodeItems target={target} {...props} />}
          {target.kind === "group" && <GroupItems target={target} {...props} />}
          {target.kind === "pod" && <PodItems target={target} {...props} />}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
