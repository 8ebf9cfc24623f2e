// A browser remembers an import that failed until the page is reloaded, so none is tried that is sure to fail.
import { toast } from "./toasts.ts";

/** Returns the way to stop listening. */
export function onReconnect(listener: () => void): () => void {
  globalThis.addEventListener?.("online", listener);
  return () => removeEventListener("online", listener);
}

let reconnection: Promise<void> | undefined;

/** Offline, the site may still come from the service worker or from this machine. */
async function answers(): Promise<boolean> {
  const response = await fetch("icon.svg", { cache: "no-store" }).catch(() => undefined);
  return response !== undefined;
}

/** Resolves once the site's files can be fetched. */
export async function whenReachable(): Promise<void> {
  if (globalThis.navigator?.onLine !== false || (await answers()) || navigator.onLine) return;
  reconnection ??= new Promise((resolve) => {
    toast("You are offline. The rest of the page loads once you are back.");
    const stop = onReconnect(() => {
      stop();
      reconnection = undefined;
      resolve();
    });
  });
  await reconnection;
}
