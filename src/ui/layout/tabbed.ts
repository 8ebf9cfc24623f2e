import { deferred } from "./deferred.tsx";

export const InputsPane = deferred(async () => (await import("./panes.tsx")).InputsPane);
export const AnswersPane = deferred(async () => (await import("./panes.tsx")).AnswersPane);
