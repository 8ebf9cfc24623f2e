import type { ReactNode } from "react";

export function VersionMenu(): ReactNode {
  return null;
}
