// Every draw in a run is a hash of the seed and of what is being drawn, so an edit leaves unrelated draws alone.

/** FNV-1a. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

/** A signed 32-bit number in which every bit depends on both inputs. */
export function mix(a: number, b: number): number {
  let hash = Math.imul(a, 0x9e3779b1) ^ b;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

export function draw(seed: number, subject: string): number {
  return mix(seed, hashText(subject));
}
