import { ClipboardCopy, Download, FileCode, FileText, Image, Package, Shapes } from "lucide-react";
import type { ReactNode } from "react";
import { ask } from "../../store/ask.ts";
import { useOverlay } from "../../store/overlay.ts";
import { useRun } from "../../store/run.ts";
import { snapshot } from "../../store/session/snapshot.ts";
import { toast } from "../../store/toasts.ts";
import { Button } from "../controls/Button.tsx";
import { copy } from "../controls/copy.ts";
import { download } from "../controls/download.ts";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../controls/Menu.tsx";
import { downloadScenario, fileName, verdictMarkdown } from "./exports.ts";

function saving(extension: string, make: () => Promise<BlobPart>): () => void {
  return () =>
    make().then(
      (content) => download(fileName(extension), new Blob([content])),
      (error: Error) => toast(`The export failed: ${error.message}`, { tone: "error" }),
    );
}

const saveSvg = saving("svg", async () => (await import("../cluster/export.ts")).gridSvg());
const savePng = saving("png", async () => (await import("../cluster/export.ts")).gridPng());

const saveManifests = saving("manifests.yaml", async () => {
  const manifests = await ask("share.manifests", null);
  if (!manifests) throw new Error("the text has nothing to apply.");
  return manifests;
});

export function ExportMenu(): ReactNode {
  const broken = useRun(({ timeline, stale }) => !timeline || stale);
  const asking = useOverlay(({ hiddenLines }) => hiddenLines !== undefined);
  return (
    <Menu
      align="end"
      trigger={
        <Button variant="quiet" icon={Download}>
          <span className="wide-only">Export</span>
        </Button>
      }
    >
      {asking && <MenuLabel>What holds the answer waits for your prediction</MenuLabel>}
      <MenuItem
        icon={FileCode}
        disabled={asking}
        hint="Reopens whole, with any imported cluster"
        onSelect={() => downloadScenario(snapshot())}
      >
        Scenario file
      </MenuItem>
      <MenuSeparator />
      {broken && <MenuLabel>The rest need a text that runs</MenuLabel>}
      <MenuItem icon={Package} disabled={broken} hint="Your objects, for kubectl apply" onSelect={saveManifests}>
        Manifests
      </MenuItem>
      <MenuItem
        icon={ClipboardCopy}
        disabled={broken || asking}
        hint="Markdown, for a pull request"
        onSelect={() => copy("Verdict", verdictMarkdown())}
      >
        Copy the verdict
      </MenuItem>
      <MenuItem icon={FileText} disabled={broken || asking} onSelect={saving("md", verdictMarkdown)}>
        Verdict as Markdown
      </MenuItem>
      <MenuItem icon={Shapes} disabled={broken} onSelect={saveSvg}>
        Grid as SVG
      </MenuItem>
      <MenuItem icon={Image} disabled={broken} onSelect={savePng}>
        Grid as PNG
      </MenuItem>
    </Menu>
  );
}
