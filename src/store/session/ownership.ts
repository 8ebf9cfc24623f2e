// Only the tab that made a draft writes to it. Any other tab that opens it goes on in a copy.

const KEY = "affinity-playground:own-drafts";

const own = new Set<string>();

export function isOwnDraft(id: string): boolean {
  return own.has(id);
}

export function newDraftId(): string {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  own.add(id);
  return id;
}

function withSessionStorage(use: (storage: Storage) => void): void {
  try {
    use(sessionStorage);
  } catch {
    // Without it, a reloaded tab goes on in a copy too.
  }
}

function takeBack(storage: Storage): void {
  for (const id of storage.getItem(KEY)?.split(" ") ?? []) own.add(id);
  storage.removeItem(KEY);
}

/** The list is stored only between leaving and returning, since a duplicated tab gets a copy of what is stored. */
export function ownDraftsAcrossReloads(): void {
  withSessionStorage(takeBack);
  addEventListener("pageshow", () => withSessionStorage(takeBack));
  addEventListener("pagehide", () => withSessionStorage((storage) => storage.setItem(KEY, [...own].join(" "))));
}
