import type { ReactNode } from "react";

export function AutoscalerPanel(): ReactNode {
  return null;
}
