// Keeps the functions that worker/rest.ts lists out of the worker's first script. Only the site is built this way.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ESTree, normalizePath, type Plugin, parseSync } from "vite";

const WORKER = normalizePath(fileURLToPath(new URL("../src/worker", import.meta.url)));
const ENTRY = `${WORKER}/engine.worker.ts`;
const RUN_QUERIES = `${WORKER}/queries/run.ts`;

function fileOf(importer: string, source: string): string {
  return normalizePath(join(dirname(importer), source));
}

/** The file of each function of the rest, by name. */
function listed(): Map<string, string> {
  const rest = `${WORKER}/rest.ts`;
  const entries = parseSync(rest, readFileSync(rest, "utf8")).module.staticExports.flatMap((each) => each.entries);
  return new Map(entries.map((entry) => [entry.importName.name!, fileOf(rest, entry.moduleRequest!.value)]));
}

function valuesOf({ importKind, specifiers }: ESTree.ImportDeclaration): ESTree.ImportDeclarationSpecifier[] {
  return importKind === "type" ? [] : specifiers.filter((one) => !("importKind" in one && one.importKind === "type"));
}

/** The source of each file of the first script that imports from the rest, with stand-ins for those imports. */
function firstScript(): Map<string, string> {
  const rest = listed();
  const sources = new Map<string, string>();
  const files = new Set([ENTRY, RUN_QUERIES]);
  for (const file of files) {
    let code = readFileSync(file, "utf8");
    for (const statement of parseSync(file, code).program.body.toReversed()) {
      if (statement.type !== "ImportDeclaration" || !statement.source.value.startsWith(".")) continue;
      const from = fileOf(file, statement.source.value);
      const kept: string[] = [];
      const replaced: string[] = [];
      for (const one of valuesOf(statement)) {
        const name = one.type === "ImportSpecifier" && one.imported.type === "Identifier" ? one.imported.name : "";
        if (rest.get(name) === from) replaced.push(`const ${one.local.name} = /* @__PURE__ */ standIn("${name}");`);
        else kept.push(code.slice(one.start, one.end));
      }
      if (kept.length > 0) files.add(from);
      if (replaced.length === 0) continue;
      if (kept.length > 0) replaced.unshift(`import { ${kept.join(", ")} } from "${statement.source.value}";`);
      code = code.slice(0, statement.start) + replaced.join(" ") + code.slice(statement.end);
      sources.set(file, `import { standIn } from ${JSON.stringify(`${WORKER}/stand-in.ts`)}; ${code}`);
    }
  }
  return sources;
}

export function standIns(): Plugin {
  let sources: Map<string, string> | undefined;
  return {
    name: "stand-ins",
    load(id: string): string | undefined {
      if (id !== ENTRY) return sources?.get(id);
      sources = firstScript();
      // Every visit asks for a run, so its queries come with the entry and not a round trip later.
      return `import ${JSON.stringify(RUN_QUERIES)}; ${sources.get(id) ?? readFileSync(id, "utf8")}`;
    },
  };
}
