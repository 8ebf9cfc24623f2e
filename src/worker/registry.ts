import type { LoadedSource } from "./loaded-source.ts";
import { fetchRest } from "./stand-in.ts";

/** Every export of these files is a query, `(run, args) => value | Task`. A file is fetched when first asked. */
const FILES = {
  run: () => import("./queries/run.ts"),
  patch: () => import("./queries/patch.ts"),
  share: () => import("./queries/share.ts"),
  grid: () => import("./queries/grid.ts"),
  editor: () => import("./queries/editor.ts"),
  import: () => import("./queries/import.ts"),
  attention: () => import("./queries/attention.ts"),
  answers: () => import("./queries/answers.ts"),
  autoscaler: () => import("./queries/autoscaler.ts"),
  karpenter: () => import("./queries/karpenter.ts"),
  drift: () => import("./queries/drift.ts"),
  planning: () => import("./queries/planning.ts"),
  whatif: () => import("./queries/whatif.ts"),
  lessons: () => import("./queries/lessons.ts"),
};

type Files = { [File in keyof typeof FILES]: Awaited<ReturnType<(typeof FILES)[File]>> };

/** `file.export`, as in `run.explain`. */
export type QueryName = { [File in keyof Files]: `${File}.${keyof Files[File] & string}` }[keyof Files];

type QueryOf<Name> = Name extends `${infer File extends keyof Files}.${infer Export}`
  ? Files[File][Export & keyof Files[File]]
  : never;

/** `null` for a query that takes none. */
export type ArgsOf<Name extends QueryName> =
  QueryOf<Name> extends (run: never, ...rest: infer Rest) => unknown ? (Rest extends [] ? null : Rest[0]) : never;

type Finished<Value> = Value extends Generator<unknown, infer Result, void> ? Result : Value;

export type ResultOf<Name extends QueryName> =
  QueryOf<Name> extends (run: never, args: never) => infer Value ? Finished<Value> : never;

export type Query = (reading: LoadedSource, args: unknown) => unknown;

/** Even of a file that is here already, `import()` takes a task of its own. */
const fetched = new Map<keyof Files, object>();

/** Only the queries of `run` are short enough to be begun again, so the others wait for the rest of the engine. */
async function fetchFile(file: keyof Files): Promise<object> {
  const [queries] = await Promise.all([FILES[file](), file !== "run" && fetchRest()]);
  return queries;
}

export async function findQuery(name: string): Promise<Query> {
  const [file, query] = name.split(".") as [keyof Files, string];
  const queries = fetched.get(file) ?? (await fetchFile(file));
  fetched.set(file, queries);
  return Reflect.get(queries, query);
}
