// The address bar follows the scenario, for as long as a link can carry it.
import { type DocumentState, useDocument } from "../document.ts";
import { useRun } from "../run.ts";
import { useView } from "../view.ts";
import { writeLink } from "./link.ts";
import { snapshot } from "./snapshot.ts";

const SETTLE_MS = 250;

let timer: ReturnType<typeof setTimeout> | undefined;
let held = true;
/** A document that no link can carry, so that each move of the timeline need not find that out again. */
let refused: DocumentState | undefined;

export function addressOf(hash: string, query = ""): string {
  return location.origin + location.pathname + query + hash;
}

/** Leaves the address as it was typed until the user does something. */
export function holdAddress(): void {
  held = true;
  clearTimeout(timer);
  timer = undefined;
}

export function releaseAddress(): void {
  held = false;
  follow();
}

function follow(): void {
  if (held) return;
  clearTimeout(timer);
  const own = setTimeout(async () => {
    const current = useDocument.getState();
    const hash = current === refused ? "" : ((await writeLink(snapshot())).hash ?? "");
    refused = hash ? undefined : current;
    if (timer === own) history.replaceState(history.state, "", addressOf(hash, location.search));
  }, SETTLE_MS);
  timer = own;
}

export function followWithAddress(): void {
  let touched = false;
  for (const type of ["pointerdown", "keydown"])
    addEventListener(
      type,
      () => {
        touched = true;
      },
      { capture: true },
    );
  useDocument.subscribe((now, before) => {
    if (now.opening !== before.opening) touched = false;
    else if (now.text !== before.text || now.dump !== before.dump || now.baseline !== before.baseline) releaseAddress();
  });
  useRun.subscribe((now, before) => now.latest !== before.latest && follow());
  useView.subscribe((now, before) => {
    const moved = (["position", "decision", "groupBy", "playing"] as const).some((key) => now[key] !== before[key]);
    if (!moved || now.playing) return;
    if (touched && !before.playing) releaseAddress();
    else follow();
  });
}
