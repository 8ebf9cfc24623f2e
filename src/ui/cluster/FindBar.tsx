import { ChevronDown, ChevronUp, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useState } from "react";
import type { SearchResult } from "../../analysis/search/find.ts";
import { zoomOf } from "../../grid/scene.ts";
import { formatCount } from "../../grid/text.ts";
import { eventCount } from "../../model/events.ts";
import { plural } from "../../model/phrase.ts";
import type { Timeline } from "../../model/timeline.ts";
import { sharedFrame } from "../../store/frame.ts";
import { selectPod } from "../../store/playback.ts";
import { useQuery } from "../../store/use-query.ts";
import { useView } from "../../store/view.ts";
import { IconButton } from "../controls/Button.tsx";
import { useLooking, zoomTo } from "./state.ts";

/** Nodes come before pods. */
function goTo(timeline: Timeline, { nodes, pods }: SearchResult, at: number): void {
  const pod = pods[at - nodes.length];
  if (pod !== undefined) selectPod(pod);
  const host = pod === undefined ? -1 : sharedFrame(timeline, useView.getState().position).podNode[pod]!;
  const node = nodes[at] ?? timeline.nodes[host]?.name;
  const zoom = zoomOf({ zoom: useLooking.getState().zoom, timeline });
  if (node) zoomTo(zoom === "pods" ? zoom : "nodes", node);
}

function summary(timeline: Timeline, { nodes, pods }: SearchResult, at: number | undefined): string {
  const total = nodes.length + pods.length;
  if (total === 0) return "Nothing matches";
  if (at !== undefined)
    return `${formatCount(at + 1)} of ${formatCount(total)}: ${nodes[at] ?? timeline.pods.name[pods[at - nodes.length]!]}`;
  const counts = [nodes.length > 0 && plural(nodes.length, "node"), pods.length > 0 && plural(pods.length, "pod")];
  return counts.filter(Boolean).join(" and ");
}

export function FindBar({ timeline, onClose }: { timeline: Timeline; onClose(): void }): ReactNode {
  // From where the timeline stood when it was typed, since going to a match may move the timeline on.
  const [{ query, position }, setSought] = useState({ query: "", position: 0 });
  const [visited, setVisited] = useState<{ found: SearchResult; at: number }>();
  const { data, pending } = useQuery(
    "grid.find",
    query.trim() ? { query, position: Math.min(position, eventCount(timeline)) } : undefined,
  );
  const found = pending ? undefined : data;
  const total = found ? found.nodes.length + found.pods.length : 0;
  const at = visited?.found === found ? visited?.at : undefined;

  useEffect(() => {
    useLooking.setState({ found: data && { nodes: new Set(data.nodes), pods: new Set(data.pods) } });
    return () => useLooking.setState({ found: undefined });
  }, [data]);

  useEffect(() => {
    useLooking.setState({ query: query.trim() });
    return () => useLooking.setState({ query: "" });
  }, [query]);

  function step(by: 1 | -1): void {
    if (!found || total === 0) return;
    const next = ((at ?? Math.min(0, -by)) + by + total) % total;
    setVisited({ found, at: next });
    goTo(timeline, found, next);
  }

  function onKeyDown({ key, shiftKey }: KeyboardEvent): void {
    if (key === "Enter") step(shiftKey ? -1 : 1);
    if (key === "Escape") onClose();
  }

  return (
    <search className="cluster-find">
      <input
        className="input"
        aria-label="Name or label"
        placeholder="A name, or a label such as app=web"
        value={query}
        spellCheck={false}
        autoCapitalize="off"
        // biome-ignore lint/a11y/noAutofocus: the user has just asked for this field
        autoFocus
        onChange={({ target }) => setSought({ query: target.value, position: useView.getState().position })}
        onKeyDown={onKeyDown}
      />
      <output className="muted">{found && summary(timeline, found, at)}</output>
      <IconButton icon={ChevronUp} label="Previous match" disabled={total === 0} onClick={() => step(-1)} />
      <IconButton icon={ChevronDown} label="Next match" disabled={total === 0} onClick={() => step(1)} />
      <IconButton icon={X} label="Stop finding" onClick={onClose} />
    </search>
  );
}
