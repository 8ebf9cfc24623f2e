import { select } from "d3";
import { type Anatomy, METER_LABEL_WIDTH, type Meter } from "../anatomy.ts";
import type { Card } from "../cards.ts";
import { type Size, translate } from "../geometry.ts";
import { fitMachine } from "../machine-line.ts";
import { BOLD, clip, clipName, formatShare, textWidth, wrap } from "../text.ts";
import { assign, classes, type IconName, icon, label, MENU_WIDTH, menuButton, part } from "./parts.ts";

const NOTE_SIZE = 10.5;
const ICON_WIDTH = 13;
const MACHINE_SIZE = 9.5;
const SPOT_WIDTH = 25;
const PRICE_GAP = 6;

function drawMeter(element: Element, meter: Meter, share: number): void {
  const { resource, barWidth, showsShare } = meter;
  assign(element, { class: classes("meter", resource), transform: translate(meter) });
  const bar = { x: METER_LABEL_WIDTH, y: -2, height: 4, rx: 2 };
  label(element, "resource", resource === "cpu" ? "cpu" : "mem", { x: 0, y: -0.5 }, 9.5);
  part(element, "rect", "track", { ...bar, width: barWidth });
  part(element, "rect", "used", {
    ...bar,
    width: Math.ceil(Math.min(1, share) * barWidth),
    class: classes("used", share > 0.9 && "full"),
  });
  label(element, "share", showsShare ? formatShare(share) : "", { x: bar.x + barWidth + 4, y: 0 }, 9.5);
}

/** A generated name differs only at its end. */
function clipTitle(title: string, width: number, fontSize: number): string {
  const [pool, end] = title.split("…");
  if (end === undefined)
    return title.startsWith("ip-") ? clip(title, width, fontSize, 1) : clipName(title, width, fontSize);
  const head = clip(`${pool}…`, width - textWidth(end, fontSize), fontSize);
  return head ? head + end : clip(`…${end}`, width, fontSize, 1);
}

/** Returns the verdict's note if the title's line had no room for it. */
function drawHeading(face: Element, { title, verdict }: Card, anatomy: Anatomy, right: number): string {
  const { inset, fontSize, titleY: y } = anatomy;
  const sign = verdict?.kind === "fits" ? undefined : verdict?.kind;
  const total = String(verdict?.total ?? "");
  const signX = right - textWidth(total, fontSize * BOLD) - (sign ? ICON_WIDTH + 1 : 0);
  const note = verdict?.note ?? "";
  const noteX = signX - 4;
  // Real names vary in length, and their notes would sit now here and now there.
  const inline =
    anatomy.machineY === undefined &&
    inset + textWidth(title, fontSize * BOLD) + 10 + textWidth(note, NOTE_SIZE) <= noteX;
  label(face, "name", clipTitle(title, signX - inset, fontSize * BOLD), { x: inset, y }, fontSize);
  label(face, "remark", inline ? note : "", { x: noteX, y }, NOTE_SIZE);
  icon(face, "verdict", sign, { x: signX + 5, y });
  label(face, "total", total, { x: right, y }, fontSize);
  return inline ? "" : note;
}

function drawMachine(face: Element, { machine }: Card, { inset, machineY: y, body }: Anatomy): void {
  const line = y === undefined ? undefined : machine;
  const room = body.width - (line?.spot ? SPOT_WIDTH : -3);
  // The price gives way before the instance type does.
  const wanted = line?.price ? textWidth(line.price, MACHINE_SIZE) + PRICE_GAP : 0;
  const priceWidth = line && textWidth(line.instanceType, MACHINE_SIZE) + wanted <= room ? wanted : 0;
  const text = line ? fitMachine(line, room - priceWidth, MACHINE_SIZE) : "";
  label(face, "price", line && priceWidth > 0 ? line.price : "", { x: inset + body.width, y: y ?? 0 }, MACHINE_SIZE);
  label(face, "machine", text, { x: inset, y: y ?? 0 }, MACHINE_SIZE);
  label(face, "spot", line?.spot ? "spot" : "", { x: inset + body.width - priceWidth, y: y ?? 0 }, MACHINE_SIZE);
}

/** An icon for each sign, and words for the one thing that matters most. */
function drawNote(face: Element, { signs, badge, verdict }: Card, anatomy: Anatomy, verdictNote: string): void {
  const { inset, noteY: y, body } = anatomy;
  const saysVerdict = verdictNote !== "" && (verdict?.kind === "rejected" || !badge);
  const icons: IconName[] = [...signs.map(({ kind }) => kind), ...(badge && !saysVerdict ? (["badge"] as const) : [])];
  for (const at of [0, 1, 2, 3]) icon(face, `sign-${at}`, icons[at], { x: inset + 5 + at * ICON_WIDTH, y });
  const lead = icons.length * ICON_WIDTH + Math.sign(icons.length);
  const text = saysVerdict ? verdictNote : (badge ?? signs.map(({ short }) => short).join(", "));
  label(
    face,
    "note",
    clip(text, body.width - lead + 3, NOTE_SIZE),
    { x: inset + lead, y },
    NOTE_SIZE,
  )?.classList.toggle("says-verdict", saysVerdict);
}

export function drawCard(face: Element, card: Card, { width, height }: Size, anatomy: Anatomy, hasMenu: boolean): void {
  const { inset, titleY, body, meters } = anatomy;
  // On a narrow card the title needs the whole line, so the button shows over the note when it is wanted.
  const menuInTitle = hasMenu && width >= 150;
  const menuAt = { x: width - MENU_WIDTH / 2 - 3, y: menuInTitle ? titleY : anatomy.noteY };

  part(face, "rect", "plate", { x: 0.5, y: 0.5, width: width - 1, height: height - 1, rx: 7 });
  const verdictNote = drawHeading(face, card, anatomy, width - (menuInTitle ? MENU_WIDTH + 5 : inset));
  drawMachine(face, card, anatomy);
  drawNote(face, card, anatomy, verdictNote);
  const lines = card.body ? wrap(card.body, body.width, 11, card.usage ? 1 : Math.floor((height - body.y) / 14)) : [];
  select(face)
    .selectChildren<SVGTextElement, string>(".line")
    .data(lines)
    .join("text")
    .attr("class", "line")
    .attr("font-size", 11)
    .attr("x", inset)
    .attr("y", (_, line) => body.y + 11 + line * 14)
    .text((line) => line);
  select(face)
    .selectChildren<SVGGElement, Meter>(".meter")
    .data(card.usage ? meters : [])
    .join("g")
    .each((meter, at, elements) => drawMeter(elements[at]!, meter, card.usage?.[meter.resource] ?? 0));
  menuButton(face, hasMenu ? menuAt : undefined, { class: classes("menu", !menuInTitle && "shy") });
}

/** On the heat map a node is only a ring, over the shade that the map gives it. */
export function drawRing(face: Element, { verdict }: Card, { width }: Size): void {
  part(face, "rect", "ring", { x: -1, y: -1, width: width + 2, height: width + 2, rx: 2 });
  const sign = verdict?.kind === "winner" || verdict?.kind === "preempted" ? verdict.kind : undefined;
  const middle = { x: width / 2, y: width / 2 };
  part(face, "circle", "beacon", sign !== undefined && { cx: middle.x, cy: middle.y, r: 8 });
  icon(face, "verdict", sign, middle);
}
