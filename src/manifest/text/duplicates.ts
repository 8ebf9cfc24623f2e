import { lineBreakOf } from "./lines.ts";
import type { Remark } from "./remark.ts";
import { type Collection, type Member, mergedBy, nodesIn, type SyntaxNode } from "./syntax.ts";

function repeatedIn({ members }: Collection): Member[] {
  const seen = new Set<string | number>();
  return members.filter(({ key }) => key !== "<<" && (seen.has(key) || !seen.add(key)));
}

/** Two objects with no `---` between them repeat their first key. */
function joinedObjects(text: string, root: Collection): Remark | undefined {
  const repeated = repeatedIn(root);
  const [first] = repeated;
  if (root.flow || !first || !repeated.some(({ key }) => key === "kind")) return undefined;
  const edits = repeated
    .filter(({ key }) => key === first.key)
    .map(({ start }) => ({ start, end: start, insert: `---${lineBreakOf(text)}` }));
  return {
    severity: "error",
    code: "duplicate-key",
    message: "kind is written twice, so another object starts here. Objects need a --- line between them.",
    start: first.start,
    end: first.keyEnd,
    fix: { title: "Separate the objects with ---", edits },
  };
}

export function duplicateKeys(text: string, syntax: SyntaxNode): Remark[] {
  return [...nodesIn(syntax)].flatMap((node): Remark[] => {
    if (node.kind !== "mapping") return [];
    const joined = node === syntax && joinedObjects(text, node);
    if (joined) return [joined];
    return repeatedIn(node).map(({ key, start, keyEnd }) => ({
      severity: "warning",
      code: "duplicate-key",
      message: `${key} is written twice here. As with kubectl, only the last one counts and the earlier one is lost.`,
      start,
      end: keyEnd,
    }));
  });
}

/** The standard lets a written key win over a merged one. kubectl lets whichever comes last. */
export function keysMergedOver(syntax: SyntaxNode): Member[] {
  return [...nodesIn(syntax)].flatMap((node) => {
    const members = node.kind === "mapping" ? node.members : [];
    const merges = members.filter(({ key }) => key === "<<");
    return members.filter(
      ({ key, start }) => key !== "<<" && merges.some((merge) => merge.start > start && mergedBy(merge, key)),
    );
  });
}
