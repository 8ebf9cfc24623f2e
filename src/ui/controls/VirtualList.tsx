import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef } from "react";

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  /** A first guess: rows are measured. */
  rowHeight: number;
  className?: string;
  /** A row to keep in view. */
  current?: number | undefined;
  children(item: Item, index: number): ReactNode;
}

/** Fills its parent's height and scrolls, drawing only the rows in view. */
export function VirtualList<Item>({
  label,
  items,
  rowHeight,
  className,
  current,
  children,
}: VirtualListProps<Item>): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  });
  useEffect(() => {
    if (current !== undefined && current < items.length) rows.scrollToIndex(current);
  }, [rows, current, items.length]);
  return (
    <section
      ref={scroller}
      className={className}
      style={{ height: "100%", overflowY: "auto", outlineOffset: -2 }}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      tabIndex={0}
    >
      <ul style={{ position: "relative", height: rows.getTotalSize(), padding: 0, listStyle: "none" }}>
        {rows.getVirtualItems().map(({ index, key, start }) => (
          <li
            key={key}
            ref={rows.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            style={{ position: "absolute", top: start, width: "100%" }}
          >
            {children(items[index]!, index)}
          </li>
        ))}
      </ul>
    </section>
  );
}
