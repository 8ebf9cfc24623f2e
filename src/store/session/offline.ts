import { toast } from "../toasts.ts";

/** The whole site is fetched for the cache, which must not compete with the first visit. */
const DELAY_MS = 4000;

export function workOffline(): void {
  // Absent on a plain http address other than loopback, and refused in some private windows.
  if (!("serviceWorker" in navigator)) return;
  let controlled = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (controlled) toast("A new release is ready.", { action: { label: "Reload", run: () => location.reload() } });
    controlled = true;
  });
  setTimeout(() => navigator.serviceWorker.register("sw.js").catch(() => undefined), controlled ? 0 : DELAY_MS);
}
