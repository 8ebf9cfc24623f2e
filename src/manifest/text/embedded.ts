import type { TextEdit } from "../../model/diagnostic.ts";
import type { Scalar } from "./syntax.ts";

/** JSON held in a string, with the way back from its offsets to those of the text around it. */
export interface Embedded {
  text: string;
  outerOffset(offset: number): number;
  outerEdit(edit: TextEdit): TextEdit;
}

const ESCAPES = { double: /\\(?:u[\da-fA-F]{4}|\r?\n\s*|.)|[\s\S]/g, single: /''|[\s\S]/g };

function characterOf(written: string): string {
  if (written.length === 1) return written;
  if (written.startsWith("\\u")) return String.fromCharCode(Number.parseInt(written.slice(2), 16));
  if (/^\\\r?\n/.test(written)) return "";
  // An escaped line break is only white space to JSON, and as a space it keeps new values on the string's one line.
  return /^\\[nrt]/.test(written) ? " " : written.charAt(1);
}

export function embeddedIn(outer: string, { style, start, end }: Scalar): Embedded {
  let text = "";
  const offsets: number[] = [];
  const quoted = style === "double" || style === "single";
  const from = style === "block" ? outer.indexOf("\n", start) + 1 : start + Number(quoted);
  const to = end - Number(quoted);
  if (quoted) {
    for (const match of outer.slice(from, to).matchAll(ESCAPES[style])) {
      const character = characterOf(match[0]);
      if (character) offsets.push(from + match.index);
      text += character;
    }
    offsets.push(to);
  } else text = outer.slice(from, to);

  const outerOffset = (offset: number): number => offsets[offset] ?? from + offset;
  function quote(insert: string): string {
    if (style === "double") return JSON.stringify(insert).slice(1, -1);
    return style === "single" ? insert.replaceAll("'", "''") : insert;
  }
  return {
    text,
    outerOffset,
    outerEdit: (edit) => ({ start: outerOffset(edit.start), end: outerOffset(edit.end), insert: quote(edit.insert) }),
  };
}
