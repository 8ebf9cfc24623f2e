// Follows pkg/scheduler/framework/plugins/imagelocality/image_locality.go.

import { ensure, sumOf } from "../../model/collections.ts";
import { type Path, within } from "../../model/field.ts";
import type { PodSpec } from "../../model/pod.ts";
import { formatAmount } from "../../model/quantity.ts";
import type { Traits } from "../../model/traits.ts";
import { scaled } from "../arithmetic.ts";
import { fromColumn, type Plugin, type Scorer } from "../plugin.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

const MIB = 1024 * 1024;
const LEAST_BYTES = 23 * MIB;
const MOST_BYTES_A_CONTAINER = 1000 * MIB;

const NO_IMAGES: Scorer = { label: "Images", ...fromColumn(null), terms: () => [] };

interface Image {
  name: string;
  path: Path;
  /** What it adds to the size that scores 100. */
  most: number;
}

function tagged(image: string): string {
  return image.lastIndexOf(":") > image.lastIndexOf("/") ? image : `${image}:latest`;
}

function imagesOf(spec: PodSpec, traits: Traits): Image[] {
  const lists = traits.scoresInitImages ? (["initContainers", "containers"] as const) : (["containers"] as const);
  const images: Image[] = lists.flatMap((list) =>
    (spec[list] ?? []).map(({ image = "" }, i) => ({
      name: tagged(image),
      path: [list, i, "image"],
      most: MOST_BYTES_A_CONTAINER,
    })),
  );
  if (!traits.scoresImageVolumes) return images;
  const most = traits.imageVolumesRaiseBound ? MOST_BYTES_A_CONTAINER : 0;
  spec.volumes?.forEach(({ image }, i) => {
    if (image) images.push({ name: tagged(image.reference ?? ""), path: ["volumes", i, "image", "reference"], most });
  });
  return images;
}

function keyOf(images: readonly Image[]): string {
  return images.map(({ name, most }) => `${name} ${most}`).join();
}

/** Each image's size, discounted by how few nodes have it so that pods do not all crowd onto those. */
function scaledSizesOf(snapshot: Snapshot): Map<string, number> {
  return snapshot.layoutMemo("scaledImageSizes", "", () => {
    const nodes = snapshot.nodes();
    const images = new Map<string, { size: number; holders: number }>();
    for (const node of nodes)
      for (const [name, size] of node.images) ensure(images, name, () => ({ size, holders: 0 })).holders++;
    return new Map([...images].map(([name, { size, holders }]) => [name, Math.trunc(size * (holders / nodes.length))]));
  });
}

export function imageLocality(traits: Traits): Plugin {
  /** None if no node has any of them, so that such pods look alike. */
  function scoredImages(spec: PodSpec, snapshot: Snapshot): Image[] {
    const scaledSizes = scaledSizesOf(snapshot);
    const images = scaledSizes.size === 0 ? [] : imagesOf(spec, traits);
    return images.some(({ name }) => scaledSizes.has(name)) ? images : [];
  }

  return {
    localKey: ({ spec }, snapshot) => keyOf(scoredImages(spec, snapshot)),
    score: {
      topic: "images",
      prepare({ template, source }, snapshot) {
        const images = scoredImages(template.spec, snapshot);
        if (images.length === 0) return NO_IMAGES;
        const scaledSizes = scaledSizesOf(snapshot);
        const most = sumOf(images, (image) => image.most);
        const presentOn = (slot: number): Image[] => images.filter(({ name }) => snapshot.node(slot).images.has(name));
        const scores = snapshot.layoutColumn("imageLocality", keyOf(images), ({ slot }) => {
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
