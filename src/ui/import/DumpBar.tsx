import type { ReactNode } from "react";

export function DumpBar(): ReactNode {
  return null;
}
