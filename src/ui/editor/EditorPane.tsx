import type { ReactNode } from "react";

export function EditorPane(): ReactNode {
  return null;
}
