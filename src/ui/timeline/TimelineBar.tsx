import type { ReactNode } from "react";

export function TimelineBar(): ReactNode {
  return null;
}
