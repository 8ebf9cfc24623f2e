import type { ReactNode } from "react";

export function FixesPanel(): ReactNode {
  return null;
}
