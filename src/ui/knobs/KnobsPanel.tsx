import type { ReactNode } from "react";

export function KnobsPanel(): ReactNode {
  return null;
}
