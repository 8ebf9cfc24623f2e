// The part of an address after `#`. A share link is `v1.`, then JSON under zlib, in base64url.

import { holdsSecret } from "../../manifest/dumps/sniff.ts";
import { LIMITS } from "../../model/limits.ts";
import {
  checkVersion,
  DAMAGED,
  FORMAT_VERSION,
  packSaved,
  parseJson,
  type Saved,
  Unreadable,
  unpackSaved,
} from "../../scenario/saved.ts";
import { nextTask } from "../next-task.ts";

/** Some browsers drop longer addresses. */
const LONGEST_LINK = 64_000;
/** Some chat tools cut longer messages. */
export const LONGEST_CHAT_LINK = 2000;

export type Link = { hash: string; refusal?: undefined } | { hash?: undefined; refusal: string };

const HAS_SECRET =
  "The text holds a Secret, which a link would pass on to anyone who sees it. Remove it, or share only what scheduling reads.";
const TOO_LARGE = "This scenario is too large for a link. Send it as a file instead.";

const SLICE_LENGTH = 200_000;

/** A slice a task, since compressing holds up the page. Undefined as soon as the result passes `most` bytes. */
async function deflate(text: string, most: number): Promise<number[] | undefined> {
  let at = 0;
  const slices = new ReadableStream<string>({
    async pull(controller) {
      if (at > 0) await nextTask();
      controller.enqueue(text.slice(at, at + SLICE_LENGTH));
      at += SLICE_LENGTH;
      if (at >= text.length) controller.close();
    },
  });
  const reader = slices.pipeThrough(new TextEncoderStream()).pipeThrough(new CompressionStream("deflate")).getReader();
  const deflated: number[] = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (deflated.length + next.value.length > most) return void reader.cancel();
    deflated.push(...next.value);
  }
  return deflated;
}

export async function writeLink(saved: Saved): Promise<Link> {
  if (saved.text.length + (saved.dump?.length ?? 0) > LIMITS.inflatedLinkBytes) return { refusal: TOO_LARGE };
  if (holdsSecret(saved.text) || holdsSecret(saved.baseline?.text ?? "")) return { refusal: HAS_SECRET };
  const json = JSON.stringify(packSaved(saved));
  const bytes = await deflate(json, (LONGEST_LINK * 3) / 4);
  if (!bytes || new Blob([json]).size > LIMITS.inflatedLinkBytes) return { refusal: TOO_LARGE };
  const base64 = btoa(String.fromCharCode(...bytes));
  return { hash: `#v${FORMAT_VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}` };
}

/** zlib's checksum catches a link that was cut or changed. */
async function inflate(base64url: string): Promise<string> {
  const bytes = Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
    byte.charCodeAt(0),
  );
  // Fed in small pieces, so that the cap is met before a bomb has gone off.
  const pieces = new ReadableStream<BufferSource>({
    start(stream) {
      for (let at = 0; at < bytes.length; at += 1024) stream.enqueue(bytes.subarray(at, at + 1024));
      stream.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > LIMITS.inflatedLinkBytes)
      throw new Unreadable(`unpacks to more than ${LIMITS.inflatedLinkBytes / 1e6} MB, the limit for a link.`);
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}

/** Undefined when the hash is empty; throws `Unreadable` for a bad one. */
export async function readLink(hash: string): Promise<Saved | { lesson: string } | undefined> {
  if (hash.length <= 1) return undefined;
  const [, form, version, payload = ""] = /^#(yaml=|lesson=|open=|v(\d+)\.)(.*)$/s.exec(hash) ?? [];
  try {
    if (form === "yaml=") return { text: decodeURIComponent(payload) };
    if (form === "lesson=") return { lesson: decodeURIComponent(payload) };
    if (form === "open=") return await fromCommand(payload);
    checkVersion(version && Number(version));
    return unpackSaved(parseJson(await inflate(payload)));
  } catch (error) {
    throw error instanceof Unreadable ? error : new Unreadable(DAMAGED);
  }
}

/** What `affinity-playground open` holds for whoever has its token. */
async function fromCommand(token: string): Promise<Saved> {
  const response = await fetch("opened", { headers: { Authorization: `Bearer ${token}` } }).catch(() => undefined);
  if (!response?.ok) throw new Unreadable("belongs to an open command that has ended. Run it again.");
  return response.json();
}
