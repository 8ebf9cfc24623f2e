export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {}

export function translate({ x, y }: Point): string {
  return `translate(${x},${y})`;
}

export function contains({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

/** The nearest item that lies in a direction, such as `{ x: 1, y: 0 }`; one in line beats a closer one off to the side. */
export function neighbour<Item extends Point>(from: Point, items: readonly Item[], direction: Point): Item | undefined {
  let best: Item | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const item of items) {
    const [dx, dy] = [item.x - from.x, item.y - from.y];
    const ahead = dx * direction.x + dy * direction.y;
    const cost = ahead + 8 * Math.abs(dx * direction.y + dy * direction.x);
    if (ahead > 0 && cost < least) [best, least] = [item, cost];
  }
  return best;
}
