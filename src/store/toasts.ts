import { create } from "zustand";

export interface Toast {
  message: string;
  /** An error stays until it is dismissed. */
  tone?: "info" | "error";
  action?: { label: string; run(): void };
}

const SHOWN_MS = 6000;
const MOST_SHOWN = 3;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export function dismiss(dismissed: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown !== dismissed) }));
}

/** Replaces a toast with the same message, so that a drag says its piece once. */
export function toast(message: string, options: Omit<Toast, "message"> = {}): void {
  const added = { message, ...options };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((shown) => shown.message !== message), added].slice(-MOST_SHOWN),
  }));
  if (added.tone !== "error") setTimeout(() => dismiss(added), added.action ? 2 * SHOWN_MS : SHOWN_MS);
}
