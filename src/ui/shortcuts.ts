import { showDialog } from "../store/dialogs.ts";
import { redo, undo } from "../store/edit.ts";
import { fillWindow } from "../store/layout.ts";
import { useOverlay } from "../store/overlay.ts";
import { seek, step, togglePlay } from "../store/playback.ts";
import { hoverNode, pinNode, useView } from "../store/view.ts";
import { copyLink } from "./share/copy-link.ts";

interface Shortcut {
  /** Values of `KeyboardEvent.key` in lower case, after `mod+` (Ctrl or Cmd) and `shift+`. */
  keys: string[];
  /** Works in a text field too. */
  whileTyping?: boolean;
  run(): void;
}

/** Closes the card, or else the panel that fills the window. */
function closeCard(): void {
  if (!useView.getState().pinned) fillWindow(undefined);
  pinNode(undefined);
  hoverNode(undefined);
}

/** Off, like the timeline's buttons, while a lesson asks what happens next. */
const PLAYBACK: Shortcut[] = [
  { keys: [" ", "k"], run: togglePlay },
  { keys: ["arrowleft", "j"], run: () => step(-1) },
  { keys: ["arrowright", "l"], run: () => step(1) },
  { keys: ["home"], run: () => seek(0) },
  { keys: ["end"], run: () => seek(Number.POSITIVE_INFINITY) },
];

const SHORTCUTS: Shortcut[] = [
  { keys: ["escape"], run: closeCard },
  { keys: ["mod+z"], run: undo },
  { keys: ["mod+shift+z", "mod+y"], run: redo },
  { keys: ["mod+s"], whileTyping: true, run: copyLink },
  { keys: ["?"], run: () => showDialog("shortcuts") },
];

export const TEXT_FIELDS = "input:not([type=checkbox], [type=radio]), textarea, .monaco-editor";
const OVERLAYS = "[role=dialog], [role=menu]";
const PRESSED_BY_SPACE = "button, summary, input, [role=button]";

function chordOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  return ctrlKey || metaKey ? `mod+${shiftKey ? "shift+" : ""}${key}`.toLowerCase() : key.toLowerCase();
}

function onKeyDown(event: KeyboardEvent): void {
  const { target, key, altKey, defaultPrevented } = event;
  // Filling in a form sends key events without a key.
  if (!key || defaultPrevented || altKey || !(target instanceof Element)) return;
  const offered = useOverlay.getState().scoresHidden ? SHORTCUTS : [...PLAYBACK, ...SHORTCUTS];
  const shortcut = offered.find(({ keys }) => keys.includes(chordOf(event)));
  if (!shortcut || (key === " " && target.closest(PRESSED_BY_SPACE))) return;
  if (!shortcut.whileTyping && target.closest(`${TEXT_FIELDS}, ${OVERLAYS}`)) return;
  // These choose by single keys, but have no undo of their own.
  if (target.closest("select, [type=radio]") && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  shortcut.run();
}

export function listenForShortcuts(): void {
  addEventListener("keydown", onKeyDown);
}
