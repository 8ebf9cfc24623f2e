import type { ReactNode } from "react";

export function ShareButton(): ReactNode {
  return null;
}
