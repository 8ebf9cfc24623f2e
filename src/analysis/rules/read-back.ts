import type { ClusterState } from "../../cluster/results/cluster-state.ts";
import type { Location, Manifest } from "../../manifest/manifest.ts";
import { keyOf } from "../../model/objects.ts";
import { populationOf } from "./population.ts";
import { sentenceOf } from "./sentence.ts";
import { writtenTemplates } from "./templates.ts";
import { matchesOf, type TermMatches } from "./term-matches.ts";
import { type Term, termsOf } from "./terms.ts";

/** A term of the text, in plain words, with what it matches. */
export interface ReadBack extends TermMatches {
  /** The workload or pod, as `namespace/name`. */
  owner: string;
  kind: Term["kind"];
  location: Location;
  sentence: string;
}

export interface Lines {
  first: number;
  last: number;
}

/** In the order of the text. With `lines`, only the terms that touch them, which keeps a long text cheap. */
export function readBack(manifest: Manifest, clusterState: ClusterState, lines?: Lines): ReadBack[] {
  const isWanted = (location: Location | undefined): location is Location =>
    location !== undefined && (!lines || (location.line <= lines.last && location.endLine >= lines.first));
  const population = populationOf(clusterState);
  return writtenTemplates(manifest)
    .filter(({ ownerField }) => isWanted(manifest.locate(ownerField)))
    .flatMap((template) =>
      termsOf(template).flatMap((term): ReadBack[] => {
        const location = manifest.locate(term.field);
        if (!isWanted(location)) return [];
        const matches = matchesOf(term, template, population, clusterState.nodes);
        return [
          { owner: keyOf(template.owner), kind: term.kind, location, sentence: sentenceOf(term, template), ...matches },
        ];
      }),
    )
    .sort((a, b) => a.location.start - b.location.start);
}
