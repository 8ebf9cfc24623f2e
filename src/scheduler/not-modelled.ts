import type { KubeSchedulerConfiguration, KubeSchedulerProfile } from "../model/configuration.ts";
import type { FieldDiagnostic } from "../model/diagnostic.ts";
import { type Path, within } from "../model/field.ts";
import type { SchedulerVersion } from "../model/versions.ts";
import { CONFIGURATION, extensionPointOf, multiPointOf } from "./profile.ts";
import { RELEASES } from "./releases.ts";

function notModelled(message: string, path: Path): FieldDiagnostic {
  return { severity: "warning", code: "not-modelled", message, field: within(CONFIGURATION, ...path) };
}

function pluginMentions({ plugins = {}, pluginConfig = [] }: KubeSchedulerProfile): { name: string; path: Path }[] {
  return [
    ...Object.entries(plugins).flatMap(([point, { enabled = [] }]) =>
      enabled.map(({ name }, i) => ({ name, path: ["plugins", point, "enabled", i, "name"] })),
    ),
    ...pluginConfig.map(({ name }, i) => ({ name, path: ["pluginConfig", i, "name"] })),
  ];
}

const NEED_PRE_FILTER = ["NodePorts", "NodeResourcesFit", "VolumeBinding", "PodTopologySpread", "InterPodAffinity"];

function withoutPreFilter({ plugins = {} }: KubeSchedulerProfile): string[] {
  const multiPoint = multiPointOf(
    NEED_PRE_FILTER.map((name) => ({ name })),
    plugins.multiPoint,
  );
  const runsAt = (point: "preFilter" | "filter", plugin: string): boolean =>
    extensionPointOf(multiPoint, plugins[point]).some(({ name }) => name === plugin);
  return NEED_PRE_FILTER.filter((plugin) => runsAt("filter", plugin) && !runsAt("preFilter", plugin));
}

/** What a configuration asks for that the run leaves out. */
export function configurationFindings(
  configuration: KubeSchedulerConfiguration,
  version: SchedulerVersion,
  userPlugins: readonly string[],
): FieldDiagnostic[] {
  const known = new Set([...RELEASES[version].plugins.map(({ name }) => name), ...userPlugins]);
  const findings: FieldDiagnostic[] = [];
  if (configuration.extenders?.length)
    findings.push(
      notModelled("Extenders are not modelled: nodes are filtered and scored without them.", ["extenders"]),
    );
  configuration.profiles?.forEach((profile, i) => {
    for (const name of withoutPreFilter(profile))
      findings.push(
        notModelled(
          `${name} filters without its PreFilter, so the real scheduler fails every pod that it sees. The run goes on as if it had both.`,
          ["profiles", i, "plugins"],
        ),
      );
    const named = new Set(known);
    for (const { name, path } of pluginMentions(profile)) {
      if (named.has(name)) continue;
      named.add(name);
      findings.push(
        notModelled(`The plugin ${name} is not modelled for ${version}: the run goes on without it.`, [
          "profiles",
          i,
          ...path,
        ]),
      );
    }
  });
  return findings;
}
