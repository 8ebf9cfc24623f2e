import { ensure } from "../../model/collections.ts";
import type { PodInfo } from "../node.ts";
import type { AffinityTerm, Labelled, PodQuery, PodTemplate } from "../pod.ts";
import { QueryIndex, rarestAnchors } from "./query-index.ts";
import { Tally } from "./tally.ts";

interface Selection {
  query: PodQuery;
  tally: Tally;
}

/** A term, and the bound pods that carry it. */
export interface HeldTerm extends Selection {
  term: AffinityTerm;
}

/** Pods that no selector can tell apart. */
interface Group {
  sample: Labelled;
  pods: Set<PodInfo>;
  selections: Selection[];
  heldTerms: HeldTerm[];
  /** How many terms were known when `heldTerms` was worked out. */
  heldTermsKnown: number;
}

function count({ query, tally }: Selection, pod: PodInfo): void {
  if (!(pod.terminating && query.skipsTerminating)) tally.add(pod);
}

/** Answers, without a scan, which bound pods a selector matches and whose terms match a newcomer. */
export class PodIndex {
  private readonly groupsByLabels = new Map<string, Group>();
  private readonly groupsByAnchor = new Map<string, Group[]>();
  private readonly selectionsByKey = new Map<string, Selection>();
  private readonly selections = new QueryIndex<Selection>();
  private readonly heldTermsByKey = new Map<string, HeldTerm>();
  private readonly heldTerms = new QueryIndex<HeldTerm>();

  add(pod: PodInfo): void {
    const group = this.groupOf(pod.template);
    group.pods.add(pod);
    for (const selection of group.selections) count(selection, pod);
    const { affinityTerms } = pod.template;
    for (let i = 0; i < affinityTerms.length; i++) this.held(affinityTerms, i).tally.add(pod);
  }

  remove(pod: PodInfo): void {
    const group = this.groupOf(pod.template);
    group.pods.delete(pod);
    for (const { tally } of group.selections) tally.remove(pod);
    const { affinityTerms } = pod.template;
    for (let i = 0; i < affinityTerms.length; i++) this.held(affinityTerms, i).tally.remove(pod);
  }

  matching(query: PodQuery): Tally {
    return ensure(this.selectionsByKey, query.key, () => this.select(query)).tally;
  }

  /** Some may have no pod on a node just now. */
  termsMatching(template: PodTemplate): HeldTerm[] {
    const group = this.groupOf(template);
    // Its own terms are known before its first replica lands, so that one plan serves them all.
    for (let i = 0; i < template.affinityTerms.length; i++) this.held(template.affinityTerms, i);
    if (group.heldTermsKnown !== this.heldTerms.size) {
      group.heldTerms = this.heldTerms.matching(template);
      group.heldTermsKnown = this.heldTerms.size;
    }
    return group.heldTerms;
  }

  /** While this stays the same, so does what `termsMatching` gives. */
  termCount(): number {
    return this.heldTerms.size;
  }

  private held(terms: readonly AffinityTerm[], index: number): HeldTerm {
    const term = terms[index]!;
    // A term written twice counts twice, so each copy has a tally of its own.
    const isCopy = index > 0 && terms.findIndex(({ key }) => key === term.key) < index;
    return ensure(this.heldTermsByKey, isCopy ? `${index} ${term.key}` : term.key, () => {
      const held = { term, query: term.existing, tally: new Tally() };
      this.heldTerms.add(held);
      return held;
    });
  }

  private select(query: PodQuery): Selection {
    const selection = { query, tally: new Tally() };
    this.selections.add(selection);
    const anchors = rarestAnchors(query, (anchor) => this.groupsByAnchor.get(anchor)?.length ?? 0);
    const candidates = anchors?.flatMap((anchor) => this.groupsByAnchor.get(anchor) ?? []);
    for (const group of candidates ?? this.groupsByLabels.values()) {
      if (!query.matches(group.sample)) continue;
      group.selections.push(selection);
      for (const pod of group.pods) count(selection, pod);
    }
    return selection;
  }

  private groupOf(template: PodTemplate): Group {
    return ensure(this.groupsByLabels, template.labelsKey, () => {
      const selections = this.selections.matching(template);
      const group: Group = { sample: template, pods: new Set(), selections, heldTerms: [], heldTermsKnown: 0 };
      for (const anchor of template.anchors) ensure(this.groupsByAnchor, anchor, () => []).push(group);
      return group;
    });
  }
}
