import type { Schema } from "./schema.ts";

export const lesson: Schema = { type: "open", description: "Makes the scenario a lesson." };
