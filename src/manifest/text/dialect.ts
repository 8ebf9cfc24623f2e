import { boolYaml11Tag, CORE_SCHEMA, defineScalarTag, intCoreTag, mergeTag, NOT_RESOLVED } from "js-yaml";

const INTEGER = /^([-+]?)(0x[\da-f]+|0b[01]+|0o[0-7]+|\d+)$/i;

/** Go's integers: `0644` is octal and `1_000` a thousand, but `1:30` is text. */
const goIntegerTag = defineScalarTag("tag:yaml.org,2002:int", {
  implicit: true,
  implicitFirstChars: intCoreTag.implicitFirstChars,
  identify: intCoreTag.identify,
  resolve(source: string): number | typeof NOT_RESOLVED {
    const [, sign, digits] = INTEGER.exec(source.replaceAll("_", "")) ?? [];
    if (digits === undefined) return NOT_RESOLVED;
    const magnitude = /^0[0-7]+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
    return sign === "-" ? 0 - magnitude : magnitude;
  },
});

/** YAML as kubectl reads it: `no` and `on` are booleans, `<<` merges, and dates stay text. */
export const KUBECTL_YAML = CORE_SCHEMA.withTags(boolYaml11Tag, mergeTag, goIntegerTag);
