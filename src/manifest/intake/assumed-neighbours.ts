// A fragment that wants to be near another app takes for granted that the app runs.
import type { KubeObject } from "../../model/objects.ts";
import { plural } from "../../model/phrase.ts";
import type { LabelSelector, Labels } from "../../model/pod.ts";
import { formatSelector, matches, selectorOf } from "../../model/selector.ts";
import { HOSTNAME, PREFERRED, REQUIRED } from "../../model/well-known.ts";
import type { Candidate, LocatedProblem } from "../reading/candidate.ts";
import { POD, TEMPLATE } from "../reading/candidate.ts";
import { assumeAround, labelsFor } from "../reading/fragment.ts";
import { valueAt } from "../text/value.ts";

const ATTRACTS = [...POD, "affinity", "podAffinity"];

function podLabelsOf(object: KubeObject): Labels | undefined {
  return valueAt(object, object.kind === "Pod" ? ["metadata", "labels"] : [...TEMPLATE, "metadata", "labels"]) as
    | Labels
    | undefined;
}

/** It may run wherever the fragment may, and keeps to a node a replica where it can. */
function neighbourOf(
  fragment: unknown,
  term: unknown,
  matchLabels: Labels,
  freeName: (name: string) => string,
): KubeObject {
  const own = (...path: string[]): unknown => valueAt(fragment, [...POD, ...path]);
  const apart = [{ weight: 100, podAffinityTerm: { labelSelector: { matchLabels }, topologyKey: HOSTNAME } }];
  const affinity = { nodeAffinity: own("affinity", "nodeAffinity"), podAntiAffinity: { [PREFERRED]: apart } };
  const namespace = valueAt(term, ["namespaces", 0]) ?? valueAt(fragment, ["metadata", "namespace"]);
  const spec = { affinity, nodeSelector: own("nodeSelector"), tolerations: own("tolerations") };
  const template = { metadata: { labels: matchLabels }, spec };
  const placed = { metadata: { namespace }, spec: { replicas: valueAt(fragment, ["spec", "replicas"]), template } };
  return JSON.parse(JSON.stringify(assumeAround(placed, undefined, freeName)));
}

/** The objects with a Deployment before each valid fragment for every app that it names and that nothing here runs. */
export function withAssumedNeighbours(
  objects: KubeObject[],
  fragments: readonly Candidate[],
  problems: LocatedProblem[],
): KubeObject[] {
  let all = objects;
  const freeName = (name: string): string =>
    all.some((object) => valueAt(object, ["metadata", "name"]) === name) ? freeName(`${name}-2`) : name;
  for (const { value, source } of fragments.filter((each) => valueAt(each.value, ATTRACTS))) {
    const paths = [REQUIRED, PREFERRED].flatMap((list) =>
      [...((valueAt(value, [...ATTRACTS, list]) ?? []) as unknown[]).keys()].map((index) =>
        list === REQUIRED ? [...ATTRACTS, list, index] : [...ATTRACTS, list, index, "podAffinityTerm"],
      ),
    );
    // One pod must match all the required terms.
    const required = paths.filter((path) => path.includes(REQUIRED));
    for (const group of [required, ...paths.slice(required.length).map((path) => [path])]) {
      const selectors = group.map((path) => valueAt(value, [...path, "labelSelector"]) as LabelSelector | undefined);
      const selector = selectors.flatMap((each) => selectorOf(each) ?? []);
      const labels: Labels = Object.assign({}, ...selectors.map(labelsFor));
      const runs = (object: KubeObject): boolean =>
        podLabelsOf(object) !== undefined && matches(selector, podLabelsOf(object)!);
      if (Object.keys(labels).length === 0 || !matches(selector, labels) || all.some(runs)) continue;
      const neighbour = neighbourOf(value, valueAt(value, group[0]!), labels, freeName);
      all = all.toSpliced(all.indexOf(value as unknown as KubeObject), 0, neighbour);
      const count = plural(Number(valueAt(neighbour, ["spec", "replicas"])), "replica");
      const message = `Nothing here is labelled ${formatSelector(selector)}, so that app is assumed to run, with ${count} on separate nodes.`;
      problems.push({
        source,
        problem: {
          severity: "info",
          code: "assumed-neighbour",
          message,
          path: [...group[0]!, "labelSelector"],
          atKey: true,
        },
      });
    }
  }
  return all;
}
