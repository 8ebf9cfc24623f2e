// What the grid is told to show, and what it reports back.
import type { Explanation } from "../model/explanation.ts";
import type { Frame } from "../model/frame.ts";
import type { Timeline } from "../model/timeline.ts";
import type { Ghost } from "../store/overlay.ts";

/** From furthest to closest. */
export const ZOOMS = ["groups", "heat", "nodes", "pods"] as const;
export type Zoom = (typeof ZOOMS)[number];

export type HeatMetric = "score" | "cpu" | "memory";

/** What to light up; the other pods fade. Pods and nodes are indexed as in the timeline. */
export interface Spotlight {
  pod?: (pod: number) => boolean;
  node?: (node: number) => boolean;
}

export interface GridView {
  timeline: Timeline;
  frame: Frame;
  /** The selected decision. Pods that came to their node after it are drawn faint. */
  decision?: number;
  explanation?: Explanation;
  /** Its index in the timeline. */
  selectedPod?: number;
  /** A node label's key, or null for one group. Without it, the zone. */
  groupBy?: string | null;
  /** Without it, cards for a small cluster and the heat map for a large one. */
  zoom?: Zoom;
  heat?: HeatMetric;
  pinnedNode?: string;
  spotlight?: Spotlight;
  /** DaemonSet and static pods are drawn one by one. */
  showsDaemons?: boolean;
  /** Pods to flag, as `namespace/name`. */
  marked?: ReadonlySet<string>;
  /** The pods that break a rule of their own when the run ends, by index. */
  drifted?: ReadonlySet<number>;
  /** Another run that is drawn next to this one, and should have cards and pods of the same size. */
  beside?: Timeline;
  /** Nothing may hint at how the run ends. */
  predicting?: boolean;
  ghosts?: readonly Ghost[];
  /** A few words on a node's card, by its name. */
  badges?: ReadonlyMap<string, string>;
}

/** Something drawn that the user can point at. */
export type Target =
  | { kind: "node"; name: string }
  /** `index` is the pod's in the timeline, and `name` its `namespace/name`. */
  | { kind: "pod"; name: string; index: number }
  /** `value` is null for the nodes that lack the label. */
  | { kind: "group"; label: string | null; value: string | null; nodes: string[] }
  | { kind: "ghost"; id: string };

export interface Pointed {
  target: Target;
  anchor: Element;
}

export interface GridCallbacks {
  /** The node or ghost under the pointer or in focus. */
  onHover?: (pointed: Pointed | undefined) => void;
  /** A click, a tap or Enter on a node, a ghost or a pod. */
  onSelect?: (pointed: Pointed) => void;
  /** Without it, no menu buttons are drawn. */
  onMenu?: (pointed: Pointed) => void;
  /** A click on the mark that stands for a node's DaemonSet and static pods. */
  onUnfold?: () => void;
  /** The user asks to see a node from nearer or further. */
  onZoom?: (zoom: Zoom, node: string | undefined) => void;
}
