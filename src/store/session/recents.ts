// Scenarios kept in this browser. Each has a summary, a body and perhaps a dump, which is written only when it changes.
import { createStore, delMany, get, getMany, keys, setMany, type UseStore } from "idb-keyval";
import { checkVersion, FORMAT_VERSION, packSaved, type Saved, unpackSaved } from "../../scenario/saved.ts";

export interface Recent {
  id: string;
  title: string;
  savedAt: number;
  /** A draft, and not only something that was opened. */
  edited: boolean;
  version: number;
}

/** Counted apart, so that opening links never pushes out a draft. */
const MOST_KEPT = { edited: 50, opened: 10 };

let database: UseStore | undefined;

function store(): UseStore {
  database ??= createStore("affinity-playground", "recents");
  return database;
}

/** Newest first. */
export async function listRecents(): Promise<Recent[]> {
  const summaries = (await keys<string>(store())).filter((key) => key.startsWith("summary/"));
  const recents = await getMany<Recent | undefined>(summaries, store());
  return recents.filter((recent) => recent !== undefined).sort((a, b) => b.savedAt - a.savedAt);
}

export function findRecent(id: string): Promise<Recent | undefined> {
  return get(`summary/${id}`, store());
}

export async function readRecent({ id, version }: Recent): Promise<Saved> {
  checkVersion(version);
  const [body, dump] = await getMany<unknown>([`body/${id}`, `dump/${id}`], store());
  return unpackSaved({ ...Object(body), dump });
}

export type RecentSummary = Omit<Recent, "version">;

/** Everything but the dump. */
export function bodyOf(saved: Saved): object {
  return { ...packSaved(saved), dump: undefined };
}

/** Without `changed`, the stored dump stays. */
export async function writeRecent(summary: RecentSummary, body: object, changed?: Pick<Saved, "dump">): Promise<void> {
  const entries: [string, unknown][] = [
    [`summary/${summary.id}`, { ...summary, version: FORMAT_VERSION }],
    [`body/${summary.id}`, body],
  ];
  if (changed) entries.push([`dump/${summary.id}`, changed.dump]);
  await setMany(entries, store());
}

export function deleteRecents(recents: readonly Recent[]): Promise<void> {
  return delMany(
    recents.flatMap(({ id }) => [`summary/${id}`, `body/${id}`, `dump/${id}`]),
    store(),
  );
}

export async function dropOldest(): Promise<void> {
  const recents = await listRecents();
  await deleteRecents([
    ...recents.filter(({ edited }) => edited).slice(MOST_KEPT.edited),
    ...recents.filter(({ edited }) => !edited).slice(MOST_KEPT.opened),
  ]);
}
