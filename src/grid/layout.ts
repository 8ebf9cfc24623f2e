// Packs groups of equal cells into the room there is: as large as will fit, and else as small as is legible.
import type { Box, Size } from "./geometry.ts";

export interface Block extends Box {
  columns: number;
}

export interface Spacing {
  /** Between cells. */
  gap: number;
  /** Around a group's cells, and above them for its title. */
  padding: number;
  header: number;
}

export interface Layout extends Spacing {
  cell: Size;
  /** One a group. */
  blocks: Block[];
  height: number;
}

export interface CellRange {
  smallest: Size;
  largest: Size;
}

const GROUP_GAP = 8;
/** Room for a title. */
const NARROWEST_GROUP = 104;

function span(count: number, length: number, gap: number): number {
  return count * (length + gap) - gap;
}

/** Fills shelves from left to right with groups that are at most `rows` cells tall, if the width allows. */
function shelve(sizes: readonly number[], rows: number, cell: Size, spacing: Spacing, width: number): Layout {
  const { gap, padding, header } = spacing;
  const mostColumns = Math.max(1, Math.floor((width - 2 * padding + gap) / (cell.width + gap)));
  const shelves: Block[][] = [];
  let x = Number.POSITIVE_INFINITY;
  for (const size of sizes) {
    const columns = Math.max(1, Math.min(mostColumns, Math.ceil(size / rows)));
    const blockWidth = Math.max(NARROWEST_GROUP, span(columns, cell.width, gap) + 2 * padding);
    if (x + blockWidth > width) {
      shelves.push([]);
      x = 0;
    }
    const height = header + span(Math.max(1, Math.ceil(size / columns)), cell.height, gap) + padding;
    shelves.at(-1)?.push({ x, y: 0, width: blockWidth, height, columns });
    x += blockWidth + GROUP_GAP;
  }
  let y = 0;
  for (const shelf of shelves) {
    const height = Math.max(...shelf.map((block) => block.height));
    for (const block of shelf) Object.assign(block, { y, height });
    y += height + GROUP_GAP;
  }
  return { ...spacing, cell, blocks: shelves.flat(), height: Math.max(0, y - GROUP_GAP) };
}

function shortest(sizes: readonly number[], cell: Size, spacing: Spacing, width: number): Layout {
  const largest = Math.max(...sizes);
  let best = shelve(sizes, 1, cell, spacing, width);
  for (let rows = 2; rows < largest * 1.05 + 1; rows = Math.ceil(rows * 1.04)) {
    const layout = shelve(sizes, rows, cell, spacing, width);
    if (layout.height < best.height) best = layout;
  }
  return best;
}

/** The highest whole number in a range that passes a test, which every lower number passes too. */
export function highest(low: number, high: number, passes: (value: number) => boolean): number {
  if (low >= high) return low;
  const middle = Math.ceil((low + high) / 2);
  return passes(middle) ? highest(middle, high, passes) : highest(low, middle - 1, passes);
}

function centred(layout: Layout, width: number): Layout {
  const used = layout.blocks.reduce((most, block) => Math.max(most, block.x + block.width), 0);
  const margin = Math.max(0, Math.floor((width - used) / 2));
  return { ...layout, blocks: layout.blocks.map((block) => ({ ...block, x: block.x + margin })) };
}

function isOneShelf({ blocks }: Layout): boolean {
  return blocks.at(-1)?.y === 0;
}

/** The room for pods, once the title and the meters have theirs. Names need width, and groups compare best side by side. */
function roominess(layout: Layout): number {
  return layout.cell.width ** 1.5 * (layout.cell.height - 40) * (isOneShelf(layout) ? 1.7 : 1);
}

/** Widths for each unit of height. */
const ASPECTS = [2.2, 1.6, 1.2, 0.9];

export function layoutCards(sizes: readonly number[], room: Size, range: CellRange, spacing: Spacing): Layout {
  const { smallest, largest } = range;
  const widest = Math.min(largest.width, room.width - 2 * spacing.padding);
  const narrowest = Math.min(smallest.width, widest);
  const at = (width: number, height: number): Layout => shortest(sizes, { width, height }, spacing, room.width);
  const tightest = at(narrowest, smallest.height);

  /** Cards grow in one shape until they fill the room one way, and then stretch the other way. */
  function grown(aspect: number, isAllowed: (layout: Layout) => boolean): Layout {
    const fits = (width: number, height: number): boolean => {
      const layout = at(width, height);
      return layout.height <= Math.max(room.height, tightest.height) && isAllowed(layout);
    };
    const heightFor = (width: number): number =>
      Math.max(smallest.height, Math.min(largest.height, Math.floor(width / aspect)));
    const shaped = highest(narrowest, widest, (tried) => fits(tried, heightFor(tried)));
    const height = highest(smallest.height, heightFor(shaped), (tried) => fits(shaped, tried));
    const width = highest(shaped, widest, (tried) => fits(tried, height));
    return at(
      width,
      highest(height, largest.height, (tried) => fits(width, tried)),
    );
  }

  const rules = [(): boolean => true, isOneShelf];
  // Once it scrolls anyway, there is no shape to search for.
  const aspects = tightest.height > room.height ? ASPECTS.slice(0, 1) : ASPECTS;
  const layouts = aspects.flatMap((aspect) => rules.map((rule) => grown(aspect, rule)));
  const roomiest = layouts.reduce((best, layout) => (roominess(layout) > roominess(best) ? layout : best));
  return centred(roomiest, room.width);
}

const HEAT_SIDE = { smallest: 4, largest: 36 };

export function layoutHeat(sizes: readonly number[], room: Size, spacing: Omit<Spacing, "gap">): Layout {
  const at = (side: number): Layout =>
    shortest(sizes, { width: side, height: side }, { ...spacing, gap: side < 14 ? 1 : 2 }, room.width);
  const side = highest(HEAT_SIDE.smallest, HEAT_SIDE.largest, (tried) => at(tried).height <= room.height);
  return centred(at(side), room.width);
}

export function cellBox({ cell, gap, padding, header }: Layout, block: Block, slot: number): Box {
  return {
    x: block.x + padding + (slot % block.columns) * (cell.width + gap),
    y: block.y + header + Math.floor(slot / block.columns) * (cell.height + gap),
    width: cell.width,
    height: cell.height,
  };
}
