import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isFolded } from "../../grid/emphasis.ts";
import { groupingLabel, groupNodes, shortLabel } from "../../grid/groups.ts";
import { describeMachine, machineLine } from "../../grid/machine-line.ts";
import { catchesLight, type Occupancy, occupancyOf, usageOf } from "../../grid/occupancy.ts";
import { nodeSigns, POD_SIGNS, podSigns } from "../../grid/signs.ts";
import { formatCount, formatShare } from "../../grid/text.ts";
import { describeVerdict, verdictsOf } from "../../grid/verdict.ts";
import type { GridView } from "../../grid/view.ts";
import { bareName, plural } from "../../model/phrase.ts";
import { labelOf } from "../../model/selector.ts";
import { podLabel, shortNodeName } from "../../model/short-names.ts";
import { selectPod } from "../../store/playback.ts";
import { pinNode } from "../../store/view.ts";
import { IconButton } from "../controls/Button.tsx";
import { WorkloadMark } from "./WorkloadMark.tsx";

const PAGE = 25;
const FIRST_PODS = 8;
const MORE_PODS = 120;

interface Shown {
  view: GridView;
  occupancy: Occupancy;
}

function Pods({ view, occupancy, pods }: Shown & { pods: readonly number[] }): ReactNode {
  const { timeline, frame, selectedPod } = view;
  const [most, setMost] = useState(FIRST_PODS);
  if (pods.length === 0) return <span className="muted">none</span>;
  return (
    <span className="cluster-pods">
      {pods.slice(0, most).map((pod) => (
        <button
          key={pod}
          type="button"
          title={timeline.pods.name[pod]}
          aria-pressed={pod === selectedPod}
          onClick={() => selectPod(pod)}
        >
          <WorkloadMark timeline={timeline} workload={timeline.pods.workload[pod]!} />
          {[podLabel(timeline, pod), ...podSigns(pod, timeline, frame, occupancy).map((sign) => POD_SIGNS[sign])].join(
            ", ",
          )}
        </button>
      ))}
      {pods.length > most && (
        <button type="button" className="link" onClick={() => setMost(most + MORE_PODS)}>
          {plural(pods.length - most, "more pod")}
        </button>
      )}
    </span>
  );
}

/** What the user is looking for comes first, and what the grid would fold comes last. */
function inOrder(pods: readonly number[], view: GridView): number[] {
  const rank = (pod: number): number => Number(isFolded(pod, view)) - Number(view.spotlight?.pod?.(pod) ?? false);
  return pods.toSorted((a, b) => rank(a) - rank(b));
}

function NodeRow({ view, occupancy, index, label }: Shown & { index: number; label: string | null }): ReactNode {
  const node = view.frame.nodes[index];
  if (!node) return null;
  const { cpu, memory } = usageOf([index], view.frame, occupancy);
  const verdict = verdictsOf(view.explanation).get(node.name);
  const machine = describeMachine(machineLine(view.timeline, node));
  const notes = [machine, ...nodeSigns(node).map(({ full }) => full), view.badges?.get(node.name)].filter(Boolean);
  return (
    <tr data-verdict={verdict?.kind}>
      <th scope="row">
        <button
          type="button"
          className="link"
          title={node.name}
          aria-pressed={node.name === view.pinnedNode}
          onClick={({ currentTarget }) => pinNode({ node: node.name, anchor: currentTarget })}
        >
          {shortNodeName(view.timeline, node.name)}
        </button>
        {notes.length > 0 && <small>{notes.join("; ")}</small>}
      </th>
      {label !== null && <td>{labelOf(node.labels, label) ?? "none"}</td>}
      {view.explanation && <td>{verdict && describeVerdict(verdict)}</td>}
      <td>{formatShare(cpu)}</td>
      <td>{formatShare(memory)}</td>
      <td>
        <Pods view={view} occupancy={occupancy} pods={inOrder(occupancy.pods[index]!, view)} />
      </td>
    </tr>
  );
}

/** While the user is finding something, only the nodes that are or hold it. */
function listedNodes({ view, occupancy }: Shown, label: string | null, filtered: boolean): number[] {
  const isListed = (node: number): boolean => !filtered || catchesLight(node, occupancy, view.spotlight);
  return groupNodes(view.timeline, label).flatMap(({ nodes }) =>
    nodes.filter((node) => view.frame.nodes[node] && isListed(node)),
  );
}

/** What the grid shows, for screen readers and for anyone who prefers rows. */
export function ClusterTable({ view, filtered }: { view: GridView; filtered: boolean }): ReactNode {
  const { timeline, frame, explanation, ghosts = [] } = view;
  const shown = { view, occupancy: occupancyOf(timeline, frame) };
  const label = groupingLabel(timeline, view.groupBy);
  const nodes = listedNodes(shown, label, filtered);
  const [wanted, setFirst] = useState(0);
  const first = wanted < nodes.length ? wanted : 0;
  const end = Math.min(nodes.length, first + PAGE);
  return (
    <div className="cluster-table">
      <p>
        <b>Pending</b> <Pods {...shown} pods={shown.occupancy.pending} />
      </p>
      {ghosts.map(({ id, pool, zone, text }) => (
        <p key={id}>
          <b>A new node in {zone ? `${pool}, zone ${zone}` : pool}</b> {text}
        </p>
      ))}
      <table aria-label="Nodes">
        <thead>
          <tr>
            <th scope="col">Node</th>
            {label !== null && <th scope="col">{shortLabel(label)}</th>}
            {explanation && <th scope="col">For {bareName(explanation.pod)}</th>}
            <th scope="col">CPU</th>
            <th scope="col">Memory</th>
            <th scope="col">Pods</th>
          </tr>
        </thead>
        <tbody>
          {nodes.slice(first, end).map((index) => (
            <NodeRow key={index} {...shown} index={index} label={label} />
          ))}
        </tbody>
      </table>
      {nodes.length > PAGE && (
        <nav aria-label="Pages of nodes">
          <IconButton
            icon={ChevronLeft}
            label="Previous page"
            aria-disabled={first === 0}
            onClick={() => setFirst(Math.max(0, first - PAGE))}
          />
          <output>
            {formatCount(first + 1)}–{formatCount(end)} of {plural(nodes.length, "node")}
          </output>
          <IconButton
            icon={ChevronRight}
            label="Next page"
            aria-disabled={end === nodes.length}
            onClick={() => end < nodes.length && setFirst(end)}
          />
        </nav>
      )}
    </div>
  );
}
