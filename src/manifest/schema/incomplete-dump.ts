import type { IncompleteDump } from "../../model/incomplete-dump.ts";
import { DNS_SUBDOMAIN } from "./formats.ts";
import { TYPE_FIELDS } from "./metadata.ts";
import { list, struct, text } from "./schema.ts";

const resource = text("", DNS_SUBDOMAIN);

export const incompleteDump = struct<IncompleteDump>("The dump command writes this where it was forbidden to read.", {
  ...TYPE_FIELDS,
  spec: struct<NonNullable<IncompleteDump["spec"]>>("What is missing. While this stands, no answer passes.", {
    forbidden: list("Resources of which nothing could be read.", resource),
    oneNamespace: list("Resources that could be read in one namespace only.", resource),
  }),
});
