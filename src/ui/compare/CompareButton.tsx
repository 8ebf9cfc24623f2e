import type { ReactNode } from "react";

export function CompareButton(): ReactNode {
  return null;
}
