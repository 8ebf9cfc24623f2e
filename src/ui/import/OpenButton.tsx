import type { ReactNode } from "react";

export function OpenButton(): ReactNode {
  return null;
}
