import { writeScenarioFile } from "../../scenario/file.ts";
import type { Saved } from "../../scenario/saved.ts";
import { ask } from "../../store/ask.ts";
import { currentTitle } from "../../store/session/snapshot.ts";
import { download } from "../controls/download.ts";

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

export function verdictMarkdown(): Promise<string> {
  return ask("planning.verdict", null, { withBaseline: true, background: true });
}
