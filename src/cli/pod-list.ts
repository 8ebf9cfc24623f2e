const WIDTH = 100;

/** As kubectl does, the default namespace goes without saying. */
export function podName(key: string): string {
  return key.replace(/^default\//, "");
}

/** `head`, then the pods, wrapped so that they stay in one column. */
export function podList(head: string, pods: readonly string[]): string[] {
  const lines = [head];
  for (const name of pods.map(podName)) {
    const line = lines.at(-1)!;
    if (line.length > head.length && line.length + name.length >= WIDTH) lines.push(" ".repeat(head.length));
    lines[lines.length - 1] += ` ${name}`;
  }
  return lines;
}
