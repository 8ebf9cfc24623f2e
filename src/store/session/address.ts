// The address bar follows the scenario, for as long as a link can carry it.
import { type DocumentState, useDocument } from "../document.ts";
import { useRun } from "../run.ts";
import { useView } from "../view.ts";
import { writeLink } from "./link.ts";
import { offer } from "./offer.ts";

const SETTLE_MS = 250;

let timer: ReturnType<typeof setTimeout> | undefined;
let held = true;
/** A document that no link can carry, so that each move of the timeline need not find that out again. */
let refused: DocumentState | undefined;
/** A dump that is too large for a link by itself, so that typing beside it does not compress it again and again. */
let oversizedDump: string | undefined;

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

/** Empty when no link can carry the document. */
async function currentHash(): Promise<string> {
  const current = useDocument.getState();
  const { dump } = current;
  if (current === refused || (dump && dump === oversizedDump)) return "";
  const { hash = "" } = (await offer("read")).link;
  refused = hash ? undefined : current;
  if (!hash && dump && (await writeLink({ text: "", dump })).refusal) oversizedDump = dump;
  return hash;
}

function follow(): void {
  if (held) return;
  clearTimeout(timer);
  const own = setTimeout(async () => {
    const hash = await currentHash();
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
