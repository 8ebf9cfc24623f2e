import { labelOf } from "../model/selector.ts";
import type { Timeline } from "../model/timeline.ts";
import { BETA_ZONE, HOSTNAME, ZONE } from "../model/well-known.ts";
import type { Ghost } from "../store/overlay.ts";

export interface Group {
  /** Unique in a grid. */
  title: string;
  /** Null for the nodes that lack the label, and for ghosts that belong nowhere. */
  value: string | null;
  /** Every node that is ever in it, in order of appearance, so that each keeps its place. */
  nodes: number[];
  ghosts: Ghost[];
}

const ZONE_LABELS = [ZONE, BETA_ZONE];
const natural = new Intl.Collator("en", { numeric: true });

/** The labels that would split the nodes, zones first, and the one in use even if it does not. */
export function groupingLabels({ nodes }: Timeline, inUse: string | null): string[] {
  const keys = new Set<string>();
  for (const { labels } of nodes) for (const key of Object.keys(labels)) keys.add(key);
  const splits = (key: string): boolean =>
    key !== HOSTNAME && nodes.some(({ labels }) => labelOf(labels, key) !== labelOf(nodes[0]!.labels, key));
  const isZone = (key: string): number => Number(ZONE_LABELS.includes(key));
  return [...keys]
    .filter((key) => key === inUse || isZone(key) || splits(key))
    .sort((a, b) => isZone(b) - isZone(a) || natural.compare(a, b));
}

/** The wanted label if some node has it, and otherwise the zone. */
export function groupingLabel({ nodes }: Timeline, wanted: string | null | undefined): string | null {
  if (wanted === null) return null;
  const inUse = (key: string): boolean => nodes.some(({ labels }) => labelOf(labels, key) !== undefined);
  return [...(wanted ? [wanted] : []), ...ZONE_LABELS].find(inUse) ?? null;
}

/** `zone` for `topology.kubernetes.io/zone`. */
export function shortLabel(label: string): string {
  return label.slice(label.lastIndexOf("/") + 1);
}

function titleOf(label: string | null, value: string | null): string {
  if (label === null) return "all nodes";
  const name = shortLabel(label);
  if (value === null) return `no ${name}`;
  return value.startsWith(`${name}-`) ? value : `${name} ${value || '""'}`;
}

export function groupNodes({ nodes }: Timeline, label: string | null, ghosts: readonly Ghost[] = []): Group[] {
  const groups = new Map<string | null, Group>();
  const groupFor = (value: string | null): Group => {
    const group = groups.get(value) ?? { title: titleOf(label, value), value, nodes: [], ghosts: [] };
    groups.set(value, group);
    return group;
  };
  nodes.forEach(({ labels }, index) => {
    groupFor(label === null ? null : (labelOf(labels, label) ?? null)).nodes.push(index);
  });
  const strays: Group = { title: "could be added", value: null, nodes: [], ghosts: [] };
  for (const ghost of ghosts) {
    if (label === null) groupFor(null).ghosts.push(ghost);
    else (ZONE_LABELS.includes(label) ? groupFor(ghost.zone ?? null) : strays).ghosts.push(ghost);
  }
  const sorted = [...groups.values()].sort(
    (a, b) => Number(a.value === null) - Number(b.value === null) || natural.compare(a.title, b.title),
  );
  return strays.ghosts.length > 0 ? [...sorted, strays] : sorted;
}
