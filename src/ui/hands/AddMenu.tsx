import type { ReactNode } from "react";

export function AddMenu(): ReactNode {
  return null;
}
