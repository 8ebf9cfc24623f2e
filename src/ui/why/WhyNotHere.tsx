import { X } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { isScored } from "../../analysis/why/ranking.ts";
import { withShortNames } from "../../analysis/why/renamed.ts";
import { whyNot } from "../../analysis/why/verdict.ts";
import type { Explanation, NodeExplanation } from "../../model/explanation.ts";
import { useRun } from "../../store/run.ts";
import { Breakdown } from "../card/Breakdown.tsx";
import { IconButton } from "../controls/Button.tsx";
import { NodeName, useMachine } from "./NodeName.tsx";

const MOST_SUGGESTED = 30;

export function NodePicker({ nodes, onPick }: { nodes: NodeExplanation[]; onPick(node: string): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const list = useId();
  const matches = nodes.filter(({ name }) => name.includes(typed)).slice(0, MOST_SUGGESTED);
  /** A part of a name will do, if only one node has it. */
  function nodeNamed(part: string): string {
    const having = nodes.filter(({ name }) => name.includes(part));
    return part && having.length === 1 ? having[0]!.name : part;
  }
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
          onPick(nodeNamed(target.value.trim()));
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
  const why = won ? "Why" : "Why not";
  const timeline = useRun((run) => run.timeline);
  const short = timeline ? withShortNames(explanation, timeline) : explanation;
  const sentence = whyNot(short, short.nodes[explanation.nodes.indexOf(node)]!);
  const listsBlockers = node.sampled && node.rejections.length > 0;
  return (
    <section className="why-not" aria-label={`${why} ${node.name}?`}>
      <div className="card-title">
        <h2>
          {why} <NodeName name={node.name} />? <small className="why-machine">{useMachine(node.name)}</small>
        </h2>
        <IconButton small icon={X} label="Close" onClick={onClose} />
      </div>
      {!listsBlockers && !(won && isScored(node)) && <p className="card-sentence">{sentence}</p>}
      <Breakdown explanation={explanation} node={node} />
    </section>
  );
}
