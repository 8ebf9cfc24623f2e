import { writeScenarioFile } from "../../scenario/file.ts";
import type { Saved } from "../../scenario/saved.ts";
import { ask } from "../../store/ask.ts";
import { addressOf } from "../../store/session/address.ts";
import { offer } from "../../store/session/offer.ts";
import { currentTitle } from "../../store/session/snapshot.ts";
import { useView } from "../../store/view.ts";
import { download } from "../controls/download.ts";

/** A comment on GitHub holds 65,536 characters. */
const LONGEST_QUOTED_LINK = 16_000;

export function fileName(extension: string): string {
  const words = currentTitle()
    .toLowerCase()
    .replaceAll("'", "")
    .match(/[\p{L}\p{N}]+/gu) ?? ["scenario"];
  return `${words.join("-").slice(0, 60)}.${extension}`;
}

export function downloadScenario(saved: Saved, stem?: string): void {
  const { extension, content } = writeScenarioFile(saved);
  download(stem ? `${stem}.${extension}` : fileName(extension), new Blob([content]));
}

export async function verdictMarkdown(): Promise<string> {
  const { hash } = (await offer("read")).link;
  const link = hash && hash.length <= LONGEST_QUOTED_LINK ? addressOf(hash) : undefined;
  return ask("share.verdict", { decision: useView.getState().decision, link });
}
