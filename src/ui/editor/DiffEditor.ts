import { deferred } from "../layout/deferred.tsx";
import type { TextDiffProps } from "./TextDiff.tsx";

/** A read-only diff of two texts that fills its parent. */
export const DiffEditor = deferred<TextDiffProps>(async () => (await import("./TextDiff.tsx")).TextDiff);
