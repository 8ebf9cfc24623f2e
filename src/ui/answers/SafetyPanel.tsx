import type { ReactNode } from "react";

export function SafetyPanel(): ReactNode {
  return null;
}
