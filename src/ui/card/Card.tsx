import {
  autoUpdate,
  type Coords,
  flip,
  type Middleware,
  offset,
  type Rect,
  shift,
  size,
  useFloating,
} from "@floating-ui/react";
import { X } from "lucide-react";
import { type ReactNode, useLayoutEffect } from "react";
import type { Anchor } from "../../store/view.ts";
import { IconButton } from "../controls/Button.tsx";
import "./card.css";

interface CardProps {
  anchor: Anchor;
  title: ReactNode;
  /** Given for a pinned card, which alone takes the pointer. */
  onClose?: (() => void) | undefined;
  children: ReactNode;
}

const GAP = 8;

/** Rises beside its node until it clears the timeline, which is often wanted while a card is pinned. */
const aboveTimeline: Middleware = {
  name: "aboveTimeline",
  fn({ y, placement, rects }) {
    const floor = document.querySelector(".timeline")?.getBoundingClientRect().top;
    const beside = placement.endsWith("-start");
    return floor && beside && rects.reference.y < floor ? { y: Math.min(y, floor - rects.floating.height - 4) } : {};
  },
};

/** Moves down when beside its node the card would hide the winner, which it is measured against, or the lesson. */
const clearOfWinner: Middleware = {
  name: "clearOfWinner",
  fn({ x, y, placement, rects: { reference, floating } }) {
    if (!placement.endsWith("-start")) return {};
    const { width, height } = floating;
    const wanted = [...document.querySelectorAll(".cell.winner, .lesson")].map((part) => part.getBoundingClientRect());
    const hiddenFrom = (spot: Coords): DOMRect | undefined =>
      wanted.find(
        ({ left, right, top, bottom }) =>
          spot.x < right && left < spot.x + width && spot.y < bottom && top < spot.y + height,
      );
    const hidden = hiddenFrom({ x, y });
    if (!hidden) return {};
    const belowNode = {
      x: Math.min(reference.x + (reference.width - width) / 2, innerWidth - width - GAP),
      y: reference.y + reference.height + GAP,
    };
    const spots = [belowNode, { x, y: hidden.bottom + GAP }];
    return spots.find((spot) => spot.y + height + GAP <= innerHeight && !hiddenFrom(spot)) ?? {};
  },
};

/** Takes the nearest place around the pinned card, and one that leaves its own node in view if there is one. */
const clearOfPinned: Middleware = {
  name: "clearOfPinned",
  fn({ x, y, elements, rects: { reference, floating } }) {
    const card = document.querySelector('.card[data-pinned="true"]');
    if (!card || card === elements.floating) return {};
    const { width, height } = floating;
    const pinned = card.getBoundingClientRect();
    const covers = (spot: Coords, other: Rect): boolean =>
      spot.x < other.x + other.width &&
      other.x < spot.x + width &&
      spot.y < other.y + other.height &&
      other.y < spot.y + height;
    if (!covers({ x, y }, pinned)) return {};
    const around = (other: Rect): Coords[] => [
      { x: other.x - width - GAP, y },
      { x: other.x + other.width + GAP, y },
      { x, y: other.y - height - GAP },
      { x, y: other.y + other.height + GAP },
    ];
    const cost = (spot: Coords): number =>
      Math.hypot(spot.x - x, spot.y - y) + (covers(spot, reference) ? innerWidth : 0);
    const [best] = [...around(reference), ...around(pinned)]
      .filter((spot) => spot.x >= 0 && spot.y >= 0 && spot.x + width <= innerWidth && spot.y + height <= innerHeight)
      .filter((spot) => !covers(spot, pinned))
      .sort((a, b) => cost(a) - cost(b));
    return best ?? { data: { hasNoRoom: true } };
  },
};

const MIDDLEWARE = [
  offset(GAP),
  flip({ fallbackPlacements: ["left-start", "bottom", "top"], crossAxis: false, padding: 8 }),
  aboveTimeline,
  clearOfWinner,
  shift({ padding: 8, crossAxis: true }),
  size({
    padding: 8,
    apply: ({ elements, availableHeight }) => elements.floating.style.setProperty("max-height", `${availableHeight}px`),
  }),
  clearOfPinned,
];

/** The frame of a breakdown, beside a node or a node that might be. */
export function Card({ anchor, title, onClose, children }: CardProps): ReactNode {
  const { refs, floatingStyles, middlewareData } = useFloating({
    strategy: "fixed",
    placement: "right-start",
    middleware: MIDDLEWARE,
    // Nodes glide to new places after an edit.
    whileElementsMounted: (reference, card, update) => autoUpdate(reference, card, update, { animationFrame: true }),
  });
  useLayoutEffect(() => refs.setPositionReference(anchor), [refs, anchor]);
  return (
    <div
      ref={refs.setFloating}
      className="floating card"
      style={{ ...floatingStyles, visibility: middlewareData.clearOfPinned?.hasNoRoom ? "hidden" : undefined }}
      role="tooltip"
      data-pinned={Boolean(onClose)}
    >
      <div className="card-title">
        <p>{title}</p>
        {onClose && <IconButton small icon={X} label="Unpin" onClick={onClose} />}
      </div>
      {children}
    </div>
  );
}
