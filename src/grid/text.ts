// The layout is pure, so it estimates the width of text instead of measuring it.

function emsOf(character: string): number {
  if (/[iljtfr.,:;'!|/ ]/.test(character)) return 0.35;
  if (/[mwMW%…]|[^ -ɏ]/.test(character)) return 0.92;
  return /[A-Z\d]/.test(character) ? 0.65 : 0.6;
}

/** Bold text is as wide as plain text of this many times its size. */
export const BOLD = 1.12;

export function textWidth(text: string, fontSize: number): number {
  let ems = 0;
  for (const character of text) ems += emsOf(character);
  return Math.ceil(ems * fontSize);
}

/** Cuts characters until the text fits, keeping the given share of those left for its end. */
export function clip(text: string, width: number, fontSize: number, endShare = 0): string {
  if (textWidth(text, fontSize) <= width) return text;
  const characters = [...text];
  for (let kept = Math.min(characters.length - 1, Math.floor((width / fontSize) * 3)); kept > 0; kept--) {
    const end = Math.ceil(kept * endShare);
    const cut = [...characters.slice(0, kept - end), "…", ...characters.slice(characters.length - end)].join("");
    if (textWidth(cut, fontSize) <= width) return cut;
  }
  return "";
}

/** Generated names differ at the end, though a host's domain says least of all. */
export function clipName(name: string, width: number, fontSize: number): string {
  const host = textWidth(name, fontSize) > width ? name.replace(/(\.[a-z][\w-]*)+$/, "") : name;
  return clip(host, width, fontSize, 0.6);
}

/** As many lines as are needed, up to `most`; the last is clipped. */
export function wrap(text: string, width: number, fontSize: number, most: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    const continues = lines.length >= most || (lines.length > 0 && textWidth(longer, fontSize) <= width);
    if (continues) lines.splice(-1, 1, longer);
    else lines.push(word);
  }
  return lines.map((line) => clip(line, width, fontSize));
}

export const formatCount: (count: number) => string = new Intl.NumberFormat("en-US").format;

export function formatShare(share: number): string {
  return `${Math.round(share * 100)}%`;
}
