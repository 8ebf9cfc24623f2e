import type { ReactNode } from "react";

export function NodeCard(): ReactNode {
  return null;
}
