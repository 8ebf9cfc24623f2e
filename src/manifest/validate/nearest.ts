import { distance } from "fastest-levenshtein";

/** Without what a keyboard or a word processor may change: case, width, spaces and punctuation. */
export function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^a-z\d]/g, "");
}

/** The candidate that `word` is a likely slip for. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = plain(word.slice(0, 100));
  let best: string | undefined;
  let least = Math.min(5, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    // `required` for the whole of its long name.
    const isShortened = typed.length > 7 && candidate.length > 30 && plain(candidate).startsWith(typed);
    const apart = isShortened ? 1 : distance(typed, plain(candidate));
    if (apart < least) [best, least] = [candidate, apart];
  }
  return best;
}
