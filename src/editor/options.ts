import { useTheme } from "../store/theme.ts";
import { monaco } from "./monaco.ts";

const THEME = "playground";

/** Monaco takes only long hex colours, and a minified style sheet shortens them. */
function token(name: string): string {
  const colour = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return colour.replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
}

const TEXT_COLOURS = {
  text: ["", "type", "string.key.json"],
  "text-muted": ["comment", "operators", "delimiter", "meta.directive"],
  accent: ["string", "string.yaml", "string.value.json", "number", "keyword", "keyword.json"],
  warning: ["namespace", "tag"],
};

const PART_COLOURS = {
  surface: ["editor.background"],
  "surface-sunken": ["editor.lineHighlightBackground", "diffEditor.unchangedRegionBackground"],
  "surface-raised": ["editorWidget.background", "menu.background", "input.background"],
  border: ["editorIndentGuide.background1"],
  "border-strong": ["editorWidget.border", "editorIndentGuide.activeBackground1"],
  text: [
    "editor.foreground",
    "editorLineNumber.activeForeground",
    "list.activeSelectionForeground",
    "list.activeSelectionIconForeground",
  ],
  "text-muted": [
    "editorLineNumber.foreground",
    "editor.placeholder.foreground",
    "editorHint.foreground",
    ...[1, 2, 3].map((depth) => `editorBracketHighlight.foreground${depth}`),
  ],
  accent: ["focusBorder", "textLink.foreground", "list.highlightForeground", "list.focusHighlightForeground"],
  "accent-soft": ["list.activeSelectionBackground"],
  warning: ["editorWarning.foreground", "editorLightBulb.foreground"],
  error: ["editorError.foreground"],
  "good-soft": ["diffEditor.insertedLineBackground"],
  "error-soft": ["diffEditor.removedLineBackground"],
};

/** These lie over text, so they are nearly transparent. */
const TINTS = {
  text: ["scrollbarSlider.background"],
  good: ["diffEditor.insertedTextBackground"],
  error: ["diffEditor.removedTextBackground"],
};

function coloured(table: Record<string, string[]>): [string, string][] {
  return Object.entries(table).flatMap(([name, parts]) => parts.map((part): [string, string] => [part, token(name)]));
}

function paint(): void {
  monaco.editor.defineTheme(THEME, {
    base: useTheme.getState().dark ? "vs-dark" : "vs",
    inherit: true,
    rules: coloured(TEXT_COLOURS).map(([name, foreground]) => ({ token: name, foreground })),
    colors: Object.fromEntries([
      ...coloured(PART_COLOURS),
      ...coloured(TINTS).map(([part, colour]) => [part, `${colour}24`]),
    ]),
  });
}

paint();
useTheme.subscribe(paint);

/** The type is the container's, so the text stays put when Monaco takes over from the plain copy. */
export function sharedOptions(container: HTMLElement): monaco.editor.IStandaloneEditorConstructionOptions {
  const { fontFamily, fontSize, lineHeight } = getComputedStyle(container);
  return {
    theme: THEME,
    fontFamily,
    fontSize: Number.parseFloat(fontSize),
    lineHeight: Number.parseFloat(lineHeight),
    automaticLayout: true,
    fixedOverflowWidgets: true,
    padding: { top: 8, bottom: 8 },
    lineNumbersMinChars: 4,
    lineDecorationsWidth: 0,
    minimap: { enabled: false },
    stickyScroll: { enabled: false },
    renderFinalNewline: "on",
    selectionHighlight: false,
    scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
    scrollBeyondLastLine: false,
    hideCursorInOverviewRuler: true,
    overviewRulerBorder: false,
    occurrencesHighlight: "off",
    colorDecorators: false,
    links: false,
  };
}
