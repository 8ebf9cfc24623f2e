import type { ReactNode } from "react";

export function OddsPanel(): ReactNode {
  return null;
}
