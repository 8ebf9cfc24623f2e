// Monaco with its languages and workers, all from our own bundle.
import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/yaml/register";
import JsonWorker from "monaco-editor/languages/features/json/json.worker?worker";
import { jsonDefaults } from "monaco-editor/languages/features/json/register";
// @ts-expect-error Monaco ships no types for its services.
import { BrowserClipboardService } from "monaco-editor/platform/clipboard/browser/clipboardService";
import { configureMonacoYaml } from "monaco-yaml";
import { documentSchema } from "../manifest/schema/json-schema.ts";
import YamlWorker from "./yaml.worker.ts?worker";

export { monaco };

// In Safari, Monaco begins a clipboard write on every click in the page, which cancels the one that Share has begun.
BrowserClipboardService.prototype.installWebKitWriteTextWorkaround = (): void => {};

export type Editor = monaco.editor.IStandaloneCodeEditor;
export type Model = monaco.editor.ITextModel;

export const LANGUAGES = ["yaml", "json"];

export function languageOf(text: string): string {
  return /^\s*(\{\s*("|\}|$)|\[\s*\{\s*")/.test(text) ? "json" : "yaml";
}

self.MonacoEnvironment = { getWorker: (_id, label) => (label === "json" ? new JsonWorker() : new EditorWorker()) };

/** monaco-yaml starts its worker in a way that Monaco has dropped, so this makes the handshake for it. */
function createWebWorker({ createData }: { createData?: unknown }): monaco.editor.MonacoWebWorker<object> {
  const worker = new YamlWorker();
  worker.postMessage("ignore");
  worker.postMessage(createData);
  return monaco.editor.createWebWorker({ worker });
}

const schemas = [{ uri: "inmemory://schema/scenario.json", fileMatch: ["*"], schema: documentSchema() }];

// The language services only complete and explain. Every marker is ours, so a mistake is marked once.
const host = { ...monaco, editor: { ...monaco.editor, createWebWorker } };
configureMonacoYaml(host as unknown as Parameters<typeof configureMonacoYaml>[0], {
  schemas,
  validate: false,
  enableSchemaRequest: false,
  hoverAnchor: false,
  hoverSchemaSource: false,
  disableDefaultProperties: true,
  format: { enable: false },
  yamlVersion: "1.1",
});
jsonDefaults.setDiagnosticsOptions({ schemas, validate: false, enableSchemaRequest: false });
jsonDefaults.setModeConfiguration({ ...jsonDefaults.modeConfiguration, diagnostics: false, colors: false });
