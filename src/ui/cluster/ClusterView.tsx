import type { ReactNode } from "react";

export function ClusterView(): ReactNode {
  return null;
}
