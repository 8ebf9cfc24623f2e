import { X } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { isScored } from "../../analysis/why/ranking.ts";
import { whyNot } from "../../analysis/why/verdict.ts";
import type { Explanation, NodeExplanation } from "../../model/explanation.ts";
import { Breakdown } from "../card/Breakdown.tsx";
import { IconButton } from "../controls/Button.tsx";

const MOST_SUGGESTED = 30;

export function NodePicker({ nodes, onPick }: { nodes: NodeExplanation[]; onPick(node: string): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const list = useId();
  const matches = nodes.filter(({ name }) => name.includes(typed)).slice(0, MOST_SUGGESTED);
  return (
    <>
      <input
        className="input why-picker"
        aria-label="Why not here? Name a node"
        placeholder="Why not node…"
        list={list}
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          onPick(target.value.trim());
        }}
        onBlur={() => setTyped("")}
      />
      <datalist id={list}>
        {matches.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

interface WhyNotHereProps {
  explanation: Explanation;
  node: NodeExplanation;
  onClose(): void;
}

export function WhyNotHere({ explanation, node, onClose }: WhyNotHereProps): ReactNode {
  const won = node.name === explanation.node;
  const title = `${won ? "Why" : "Why not"} ${node.name}?`;
  const listsBlockers = node.sampled && node.rejections.length > 0;
  return (
    <section className="why-not" aria-label={title}>
      <div className="card-title">
        <h2>{title}</h2>
        <IconButton small icon={X} label="Close" onClick={onClose} />
      </div>
      {!listsBlockers && !(won && isScored(node)) && <p className="card-sentence">{whyNot(explanation, node)}</p>}
      <Breakdown explanation={explanation} node={node} />
    </section>
  );
}
