// Turns the files that a user brings into a text to edit and a dump to lay under it.

import { isError } from "../../model/diagnostic.ts";
import { KINDS } from "../../model/kinds.ts";
import { nodesRunWords, releaseOfNodes } from "../../model/node-release.ts";
import { type KubeObject, specOf } from "../../model/objects.ts";
import type { SchedulerVersion } from "../../model/releases.ts";
import { readManifest } from "../read.ts";
import { candidateId, isDeletion, type LocatedProblem } from "../reading/candidate.ts";
import { gather } from "../reading/gather.ts";
import { find } from "../reading/object-source.ts";
import { notesOnForeign } from "../reading/unread-kinds.ts";
import { parseDocuments } from "../text/documents.ts";
import { positionsIn } from "../text/lines.ts";
import { renderDocuments } from "../text/render.ts";
import { isFromCluster, problemsOf, readDump, writeDump } from "./dump.ts";
import { joinDumps } from "./join.ts";
import { withoutSecrets } from "./secrets.ts";
import { hasClusterMarks, holdsSecret, isBinary, isDump, isScenario, LONGEST_EDITABLE } from "./sniff.ts";
import { strip } from "./strip.ts";

export interface ImportedFile {
  name: string;
  text: string;
  /** For a dump that was stripped as it was read: the line of the file that a line of `text` came from. */
  lineBefore?(line: number): number;
}

export interface ImportNote {
  severity: "error" | "warning" | "info";
  message: string;
}

export interface Imported {
  /** For the editor. Empty if the files held only a cluster. */
  text: string;
  /** Undefined if they held none. */
  dump?: string;
  /** The release that their nodes run, for the scenario to follow. Absent if the files name one themselves. */
  release?: { version: SchedulerVersion; message: string };
  notes: ImportNote[];
}

const MOST_NOTES = 20;
/** More objects than this would make a text too long to edit. */
const MOST_EDITED = 200;
const SEPARATOR = "\n---\n";

interface Stripped {
  /** What the cluster holds. */
  imported: KubeObject[];
  /** What the user wrote, or joined to a dump. */
  edited: KubeObject[];
  /** Those of `imported` that came in a List. */
  listed: KubeObject[];
  /** The user's own documents that have an error, as they are written. */
  faulty: string[];
}

/** The valid objects of one file. Undefined if it does not parse. */
function stripFile(file: ImportedFile, isCluster: boolean, notes: ImportNote[]): Stripped | undefined {
  const { name, text, lineBefore = (line) => line } = file;
  const positionOf = positionsIn(text);
  const at = (offset: number): string => `${name}, line ${lineBefore(positionOf(offset).line)}`;
  const { documents, remarks } = parseDocuments(text);
  const broken = remarks.find(isError);
  if (broken) {
    notes.push({ severity: "error", message: `${at(broken.start)}: ${broken.message}` });
    return undefined;
  }
  const { candidates, foreign, problems } = gather(documents);
  const said = new Set<string>();
  function note({ source, problem: { severity, message, path } }: LocatedProblem, outcome = ""): void {
    if (said.has(message + outcome) || said.add(message + outcome).size > MOST_NOTES) return;
    const place = severity === "info" ? name : at(find(source, path).key.start);
    notes.push({ severity: severity === "info" ? "info" : "warning", message: `${place}: ${outcome}${message}` });
  }
  const stripped: Stripped = { imported: [], edited: [], listed: [], faulty: [] };
  let invalid = 0;
  for (const candidate of candidates) {
    const { source, kind, value } = candidate;
    if (isDeletion(candidate)) continue;
    const isImported = isCluster && "plural" in KINDS[kind] && (source.path.length > 0 || isFromCluster(candidate));
    const found = problemsOf(candidate, isImported || undefined);
    const error = found.find(isError);
    if (error && !isImported)
      stripped.faulty.push(source.path.length > 0 ? renderDocuments([value]) : source.document.text);
    else if (error) {
      invalid++;
      note({ source, problem: error }, `${candidateId(candidate) ?? `A ${kind}`} is left out. `);
    } else {
      for (const problem of found) note({ source, problem });
      const object = strip(value as unknown as KubeObject);
      stripped[isImported ? "imported" : "edited"].push(object);
      if (isImported && source.path.length > 0) stripped.listed.push(object);
    }
  }
  for (const placed of [...problems, ...notesOnForeign(foreign)]) note(placed);
  if (invalid > 1)
    notes.push({ severity: "warning", message: `${name}: ${invalid} invalid objects are left out in all.` });
  if (candidates.length === 0)
    notes.push({ severity: "warning", message: `${name} holds nothing that scheduling reads.` });
  return stripped;
}

/** Undefined for a file that is to be stripped. One with a mistake is not, or the object that it is in would go. */
function asWritten({ name, text }: ImportedFile, notes: ImportNote[]): string | undefined {
  if (text.length > LONGEST_EDITABLE) return undefined;
  // A scenario was typed or saved here, so it opens whole whatever it holds.
  if (isScenario(text) || !(hasClusterMarks(text) || holdsSecret(text))) return text;
  const rest = withoutSecrets(text);
  if (!readManifest(rest).diagnostics.some(isError)) return undefined;
  if (rest !== text) notes.push({ severity: "info", message: `${name}: its Secrets are left out.` });
  return rest;
}

function releaseToFollow(objects: readonly KubeObject[], text: string): Imported["release"] {
  const nodes = releaseOfNodes(objects);
  if (!nodes || (text && specOf(readManifest(text).objects).scheduler)) return undefined;
  const { minor, release: version } = nodes;
  const follows = version === minor ? "it" : `the nearest release, ${version}`;
  return { version, message: `${nodesRunWords(nodes)}, so the scenario follows ${follows}.` };
}

/**
 * Of a file that is long, from a cluster or holds a Secret, only what scheduling reads is kept: no Secret, ConfigMap,
 * env, args or unrelated annotation. With an error among the notes, nothing is.
 */
export function importDump(files: readonly ImportedFile[], earlier?: string): Imported {
  const notes: ImportNote[] = [];
  const texts: string[] = [];
  const cluster: KubeObject[][] = [];
  const listed: KubeObject[][] = [];
  for (const file of files) {
    if (isBinary(file.text)) {
      const message = `${file.name} is not text. Open YAML or JSON, saved as UTF-8.`;
      return { text: "", notes: [{ severity: "error", message }] };
    }
    const isCluster = file.lineBefore !== undefined || isDump(file.text);
    const whole = isCluster ? undefined : asWritten(file, notes);
    if (whole !== undefined) {
      texts.push(whole);
      continue;
    }
    const stripped = stripFile(file, isCluster, notes);
    if (!stripped) return { text: "", notes: notes.filter(isError) };
    const edited = renderDocuments(stripped.edited.length <= MOST_EDITED ? stripped.edited : []);
    if (edited)
      notes.push({ severity: "info", message: `${file.name}: only the fields that scheduling reads are kept.` });
    texts.push(edited, ...stripped.faulty);
    listed.push(stripped.listed);
    cluster.push(stripped.imported, edited ? [] : stripped.edited);
  }
  const objects = cluster.flat();
  const text = texts
    .filter(Boolean)
    .reduce((joined, each) => (joined ? joined.trimEnd() + SEPARATOR + each : each), "");
  if (objects.length === 0) return { text, notes };
  const dump = writeDump(joinDumps(readDump(earlier).objects, objects, listed.flat()));
  return { text, dump, release: releaseToFollow(objects, text), notes };
}
