import type { ReactNode } from "react";
import type { Pointed } from "../../grid/view.ts";

export interface PlaceMenuProps extends Pointed {
  /** Unmounts the menu and gives focus back to the grid. */
  onClose(): void;
}

/** What can be done to a node, a group or a pod. It is open while it is mounted. */
export function PlaceMenu(_: PlaceMenuProps): ReactNode {
  return null;
}
