// What each cell's card says.

import { plural } from "../model/phrase.ts";
import { shortNodeName } from "../model/short-names.ts";
import type { Group } from "./groups.ts";
import { describeMachine, type MachineLine, machineLine } from "./machine-line.ts";
import { catchesLight, type NodeUsage, usageOf } from "./occupancy.ts";
import { type Cell, type NodeCell, nodeNames, type Scene } from "./scene.ts";
import { type NodeSign, nodeSigns } from "./signs.ts";
import { formatCount, formatShare } from "./text.ts";
import { describeVerdict, type NodeLabel } from "./verdict.ts";

export interface Card {
  title: string;
  /** At the top right: the total, after the verdict's sign. */
  verdict?: NodeLabel;
  machine?: MachineLine;
  /** In place of pods. */
  body?: string;
  signs: NodeSign[];
  badge?: string;
  usage?: NodeUsage;
  states: string[];
  /** For screen readers. */
  description: string;
}

function describeUsage({ pods, cpu, memory }: NodeUsage): string {
  return `${plural(pods, "pod")}, CPU ${formatShare(cpu)}, memory ${formatShare(memory)}`;
}

function sentences(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(". ");
}

function nodeCard({ node, index, verdict }: NodeCell, { view, occupancy }: Scene): Card {
  const signs = nodeSigns(node);
  const usage = usageOf([index], view.frame, occupancy);
  const machine = machineLine(view.timeline, node);
  const badge = view.badges?.get(node.name);
  const states = [
    ...signs.map(({ kind }) => kind),
    verdict?.kind ?? "",
    node.name === view.pinnedNode ? "pinned" : "",
    view.spotlight?.node?.(index) ? "lit" : "",
  ];
  const description = sentences(
    node.name,
    verdict && describeVerdict(verdict),
    ...signs.map(({ full }) => full),
    badge,
    describeUsage(usage),
    describeMachine(machine),
  );
  return { title: shortNodeName(view.timeline, node.name), machine, verdict, signs, badge, usage, states, description };
}

/** A group's best total, and how many of its nodes would do. */
function groupVerdict(names: readonly string[], { verdicts }: Scene): NodeLabel | undefined {
  const all = names.flatMap((name) => verdicts.get(name) ?? []);
  if (all.length === 0) return undefined;
  const count = (...kinds: NodeLabel["kind"][]): number => all.filter(({ kind }) => kinds.includes(kind)).length;
  const counts = {
    fit: count("winner", "tied", "fits"),
    rejected: count("rejected", "preempted"),
    "not sampled": count("unsampled"),
  };
  const totals = all.flatMap(({ total }) => total ?? []);
  return {
    kind: (["winner", "preempted", "tied", "fits", "unsampled"] as const).find((kind) => count(kind) > 0) ?? "rejected",
    total: totals.length > 0 ? Math.max(...totals) : null,
    note: Object.entries(counts)
      .flatMap(([words, nodes]) => (nodes > 0 ? `${formatCount(nodes)} ${words}` : []))
      .join(", "),
  };
}

function groupCard(group: Group, scene: Scene): Card {
  const { view, occupancy } = scene;
  const names = nodeNames(group, scene);
  const usage = usageOf(group.nodes, view.frame, occupancy);
  const verdict = groupVerdict(names, scene);
  const down = group.nodes.filter((node) => view.frame.nodes[node]?.ready === false).length;
  const nodes = plural(names.length, "node") + (down > 0 ? ` (${formatCount(down)} down)` : "");
  return {
    title: group.title,
    verdict,
    body: `${nodes}, ${plural(usage.pods, "pod")}`,
    signs: [],
    usage,
    states: [
      verdict?.kind ?? "",
      group.nodes.some((node) => catchesLight(node, occupancy, view.spotlight)) ? "lit" : "",
    ],
    description: sentences(group.title, nodes, verdict?.note, describeUsage(usage)),
  };
}

export function cardOf(cell: Cell, scene: Scene): Card {
  switch (cell.kind) {
    case "node":
      return nodeCard(cell, scene);
    case "group":
      return groupCard(cell.group, scene);
    case "removed":
      return {
        title: shortNodeName(scene.view.timeline, cell.name),
        body: "removed",
        signs: [],
        states: [],
        description: `${cell.name}, removed`,
      };
    case "ghost": {
      const { pool, fits, text } = cell.ghost;
      const description = sentences(`A new node in ${pool}`, text);
      return { title: `+ ${pool}`, body: text, signs: [], states: [fits ? "helps" : "futile"], description };
    }
  }
}
