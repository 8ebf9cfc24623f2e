// Quick looks at a text that may be broken. They import nothing, so the page can take them on every key.

const SECRET_KIND = /\bkind\\?["']?\s*:\s*\\?["']?Secret(?:List)?\b/;

/** `kind: Secret` alone may only refer to one, so its data must be there too. */
export function holdsSecret(text: string): boolean {
  if (/\bstringData\\?["']?\s*:\s*\S/.test(text)) return true;
  return SECRET_KIND.test(text) && /\bdata\\?["']?\s*:/.test(text);
}

/** Longer than this, a text slows the editor down and nobody reads it. */
export const LONGEST_EDITABLE = 300_000;

/** Whether kubectl or an API server wrote it. */
export function hasClusterMarks(text: string): boolean {
  return /\b(?:resourceVersion"?: ?["']?\d|uid"?: ?"?[\da-f]{8}-|managedFields"?:)/.test(text);
}

/** Whether it has a kind of our own. */
export function isScenario(text: string): boolean {
  return text.includes("affinity-playground/v1");
}

/** Whether it is a cluster's state, as against one object of it or something to apply. */
export function isDump(text: string): boolean {
  const isList = /\bkind"?: ?"?\w*List\b/.test(text);
  if (hasClusterMarks(text)) return isList || listsNodes(text);
  return !isScenario(text) && isList && (listsNodes(text) || /\bnodeName"?:/.test(text)) && /\bstatus"?:/.test(text);
}

/** Whether it has nodes of its own, which would mix with an imported cluster's. */
export function listsNodes(text: string): boolean {
  return /\bkind"?: *["']?Node(?:List|Pool)?\b/.test(text);
}

/** Whether it has both nodes and something to run on them, and so is not meant for another cluster. */
export function isWholeScenario(text: string): boolean {
  return listsNodes(text) && /\bkind"?: *["']?Scenario\b|\bcontainers"?:/.test(text);
}

/** Text has no NUL, and images, archives and programs have one within their first bytes. */
export function isBinary(text: string): boolean {
  return text.slice(0, 8000).includes("\0") || text.startsWith("%PDF-");
}

/** Whether it is a scenario that the page saved together with its dump. */
export function isBundle(text: string): boolean {
  return /^\s*\{\s*"affinityPlayground"/.test(text);
}
