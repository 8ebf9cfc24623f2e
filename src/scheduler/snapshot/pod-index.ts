import { ensure } from "../../model/collections.ts";
import type { PodInfo } from "../node.ts";
import type { AffinityTerm, Labelled, PodQuery, PodTemplate } from "../pod.ts";
import { anchorsOfPod } from "../query.ts";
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
  private readonly byTemplate = new WeakMap<PodTemplate, { group: Group; termTallies: Tally[] }>();
  private readonly groupsByLabels = new Map<string, Group>();
  private readonly groupsByAnchor = new Map<string, Group[]>();
  private readonly selectionsByKey = new Map<string, Selection>();
  private readonly selections = new QueryIndex<Selection>();
  private readonly heldTermsByKey = new Map<string, HeldTerm>();
  private readonly heldTerms = new QueryIndex<HeldTerm>();

  add(pod: PodInfo): void {
    const { group, termTallies } = this.entryOf(pod.template);
    group.pods.add(pod);
    for (const selection of group.selections) count(selection, pod);
    for (const tally of termTallies) tally.add(pod);
  }

  remove(pod: PodInfo): void {
    const { group, termTallies } = this.entryOf(pod.template);
    group.pods.delete(pod);
    for (const { tally } of group.selections) tally.remove(pod);
    for (const tally of termTallies) tally.remove(pod);
  }

  matching(query: PodQuery): Tally {
    return ensure(this.selectionsByKey, query.key, () => this.select(query)).tally;
  }

  /** Some may have no pod on a node just now. */
  termsMatching(template: PodTemplate): HeldTerm[] {
    const { group } = this.entryOf(template);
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

  private entryOf(template: PodTemplate): { group: Group; termTallies: Tally[] } {
    return ensure(this.byTemplate, template, () => ({
      group: this.groupOf(template),
      termTallies: this.talliesOfTerms(template),
    }));
  }

  private talliesOfTerms({ affinityTerms }: PodTemplate): Tally[] {
    return affinityTerms.map((term, i) => {
      // A term written twice counts twice, so each copy has a tally of its own.
      const isCopy = affinityTerms.findIndex(({ key }) => key === term.key) < i;
      return ensure(this.heldTermsByKey, isCopy ? `${i} ${term.key}` : term.key, () => {
        const held = { term, query: term.existing, tally: new Tally() };
        this.heldTerms.add(held);
        return held;
      }).tally;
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
    const { anchors, key } = anchorsOfPod(template);
    return ensure(this.groupsByLabels, key, () => {
      const selections = this.selections.matching(template);
      const group: Group = { sample: template, pods: new Set(), selections, heldTerms: [], heldTermsKnown: 0 };
      for (const anchor of anchors) ensure(this.groupsByAnchor, anchor, () => []).push(group);
      return group;
    });
  }
}
