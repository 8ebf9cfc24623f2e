import { useSyncExternalStore } from "react";

/** A phone, either way up. */
const narrow = matchMedia("(max-width: 760px), (max-height: 480px)");

function subscribe(listener: () => void): () => void {
  narrow.addEventListener("change", listener);
  return () => narrow.removeEventListener("change", listener);
}

export function useNarrow(): boolean {
  return useSyncExternalStore(subscribe, () => narrow.matches);
}
