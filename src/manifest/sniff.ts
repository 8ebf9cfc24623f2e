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

/** Whether it is a cluster's state, as against one object of it or something to apply. */
export function isDump(text: string): boolean {
  if (text.includes("affinity-playground/v1")) return false;
  const isList = /\bkind"?: ?"?\w*List\b/.test(text);
  const hasNodes = /\bkind"?: ?"?Node(?:List)?\b(?!")|"kind": ?"Node(?:List)?"/.test(text);
  if (hasClusterMarks(text)) return isList || hasNodes;
  return isList && (hasNodes || /\bnodeName"?:/.test(text)) && /\bstatus"?:/.test(text);
}
