// What the schema cannot offer: the scenario's own labels and names, and whole terms and steps.
import { dump } from "js-yaml";
import { EMPTY_VOCABULARY } from "../../analysis/rules/vocabulary.ts";
import { ask } from "../../store/ask.ts";
import { useRun } from "../../store/run.ts";
import { LANGUAGES, type Model, monaco } from "../monaco.ts";
import { type CompletionContext, contextAt } from "./context.ts";
import { fieldsAt, isAfterLastKey, objectAround, ownLabels } from "./document.ts";
import { type Name, namesAt } from "./names.ts";
import { snippetsAt, snippetText } from "./snippets.ts";

/** No object's keys stand further than this above the cursor. */
const LINES_READ = 1000;

function nameText({ text, isKey }: Name, { isQuoted }: CompletionContext, language: string): string {
  if (isQuoted) return text;
  // YAML would read a bare `true` or `1.0` as something other than a string.
  const written = language === "json" ? JSON.stringify(text) : dump(text).trimEnd();
  return isKey ? `${written}: ` : written;
}

async function complete(model: Model, position: monaco.Position): Promise<monaco.languages.CompletionList> {
  const { lineNumber, column } = position;
  const above = model
    .getValueInRange(new monaco.Range(Math.max(1, lineNumber - LINES_READ), 1, lineNumber, column))
    .split(/\r?\n/);
  const line = above.pop() ?? "";
  if (/(^|\s)#|:$/.test(line)) return { suggestions: [] };
  const context = contextAt(above, line);
  const language = model.getLanguageId();
  const rest = /^[\w./-]*/.exec(model.getLineContent(lineNumber).slice(column - 1))![0];
  const range = new monaco.Range(lineNumber, column - context.typed.length, lineNumber, column + rest.length);
  const vocabulary = useRun.getState().shown ? await ask("editor.vocabulary", null) : EMPTY_VOCABULARY;
  const { CompletionItemKind, CompletionItemInsertTextRule } = monaco.languages;

  const below = model
    .getValueInRange(new monaco.Range(lineNumber, column, lineNumber + LINES_READ, 1))
    .split(/\r?\n/)
    .slice(1);
  const object = objectAround(above, below);
  // For the language service the document ends at that key, so it offers nothing below it.
  const fields = line.trim() === "" && isAfterLastKey(above, below) ? fieldsAt(object, context.path) : [];
  const podLabels = ownLabels(object, context.path) ?? vocabulary.podLabels;

  const names = [...fields, ...namesAt(context, vocabulary)].map((name) => ({
    label: { label: name.text, description: name.detail },
    kind: name.isKey ? CompletionItemKind.Property : CompletionItemKind.Value,
    insertText: nameText(name, context, language),
    command: name.isKey ? { id: "editor.action.triggerSuggest", title: "Suggest a value" } : undefined,
    range,
  }));
  const snippets = snippetsAt(context, { ...vocabulary, podLabels }).map((snippet) => ({
    label: snippet.label,
    kind: CompletionItemKind.Snippet,
    insertText: snippetText(snippet, language).replace(context.expects === "entry" ? /^- / : /^$/, ""),
    insertTextRules: CompletionItemInsertTextRule.InsertAsSnippet,
    sortText: ` ${snippet.label}`,
    range,
  }));
  return { suggestions: [...names, ...snippets] };
}

export function offerCompletions(): () => void {
  const provider = monaco.languages.registerCompletionItemProvider(LANGUAGES, {
    // Those of the language services: a list that a character opens holds only the providers that name it.
    triggerCharacters: [" ", '"'],
    provideCompletionItems: complete,
  });
  return () => provider.dispose();
}
