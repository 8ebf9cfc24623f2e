import { ensure, sumOf } from "../../model/collections.ts";
import { type Path, within } from "../../model/field.ts";
import type { PodSpec } from "../../model/pod.ts";
import { formatAmount } from "../../model/quantity.ts";
import { scaled } from "../arithmetic.ts";
import { fromColumn, type Plugin, type Scorer } from "../plugin.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

const MIB = 1024 * 1024;
const LEAST_BYTES = 23 * MIB;
const MOST_BYTES_A_CONTAINER = 1000 * MIB;

const NO_IMAGES: Scorer = { label: "Images", ...fromColumn(null), terms: () => [] };

function imagesOf(spec: PodSpec): { name: string; path: Path }[] {
  return (["initContainers", "containers"] as const).flatMap((list) =>
    (spec[list] ?? []).map(({ image = "" }, i) => ({
      name: image.lastIndexOf(":") > image.lastIndexOf("/") ? image : `${image}:latest`,
      path: [list, i, "image"],
    })),
  );
}

/** Each image's size, discounted by how few nodes have it so that pods do not all crowd onto those. */
function scaledSizesOf(snapshot: Snapshot): Map<string, number> {
  return snapshot.memo("scaledImageSizes", "", () => {
    const nodes = snapshot.nodes();
    const images = new Map<string, { size: number; holders: number }>();
    for (const node of nodes)
      for (const [name, size] of node.images) ensure(images, name, () => ({ size, holders: 0 })).holders++;
    return new Map([...images].map(([name, { size, holders }]) => [name, Math.trunc(size * (holders / nodes.length))]));
  });
}

export function imageLocality(): Plugin {
  return {
    localKey: ({ spec }, snapshot) =>
      scaledSizesOf(snapshot).size === 0
        ? ""
        : imagesOf(spec)
            .map(({ name }) => name)
            .join(),
    score: {
      topic: "images",
      prepare({ template, source }, snapshot) {
        const scaledSizes = scaledSizesOf(snapshot);
        if (scaledSizes.size === 0) return NO_IMAGES;
        const images = imagesOf(template.spec);
        const most = MOST_BYTES_A_CONTAINER * images.length;
        const presentOn = (slot: number): typeof images =>
          images.filter(({ name }) => snapshot.node(slot).images.has(name));
        const scores = snapshot.column("imageLocality", images.map(({ name }) => name).join(), ({ slot }) => {
          const bytes = sumOf(presentOn(slot), ({ name }) => scaledSizes.get(name) ?? 0);
          return bytes > LEAST_BYTES ? scaled(Math.min(bytes, most) - LEAST_BYTES, most - LEAST_BYTES) : 0;
        });
        return {
          label: "Images",
          ...fromColumn(scores),
          terms: (slot) =>
            presentOn(slot).map(({ name, path }) => ({
              amount: formatAmount("memory", scaledSizes.get(name) ?? 0),
              text: `${name} is here: its size × the share of nodes that have it`,
              field: within(source, ...path),
            })),
        };
      },
    },
  };
}
