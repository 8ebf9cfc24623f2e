import type { ReactNode } from "react";

export function MoreMenu(): ReactNode {
  return null;
}
