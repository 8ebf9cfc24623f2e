import { type ReactNode, useState } from "react";
import type { PoolCapacity, PoolSize } from "../../analysis/capacity/pool.ts";
import type { ReplicaCapacity } from "../../analysis/capacity/replicas.ts";
import {
  GOAL_TITLES,
  poolSentence,
  replicasSentence,
  sizeWords,
  strandedSentence,
} from "../../analysis/capacity/words.ts";
import { figure, shortName } from "../../model/phrase.ts";
import { addStep } from "../../store/cluster-edits.ts";
import { useQuery } from "../../store/use-query.ts";
import type { Capacity, CapacitySubject } from "../../worker/queries/planning.ts";
import { Analysis, useAnalysis } from "../answers/Analysis.tsx";
import { UncheckedList } from "../answers/UncheckedList.tsx";
import { ToneIcon } from "../controls/Notice.tsx";
import { Select } from "../controls/Select.tsx";
import { useShortNames } from "../use-short-names.ts";
import "../answers/answers.css";
import "./capacity.css";

const MOST_CAUSES = 2;

/** What is needed as a bar, and a tick at what there is room for. The words beside it say the same. */
function Gauge({ needed, room, most }: { needed: number; room: number; most: number }): ReactNode {
  const share = (count: number): string => `${(100 * count) / Math.max(1, most)}%`;
  return (
    <span className="capacity-gauge" aria-hidden>
      <span style={{ width: share(needed) }} />
      <i style={{ left: share(room) }} />
    </span>
  );
}

function Replicas({ workload, replicas, fits, limit, exact }: ReplicaCapacity): ReactNode {
  return (
    <p className="capacity-limit">
      <Gauge needed={replicas} room={fits} most={Math.max(fits, replicas)} />
      {exact && <strong>What stops the next: </strong>}
      {limit}{" "}
      {exact && (
        <button
          type="button"
          className="link"
          onClick={() => addStep({ scale: { workload: shortName(workload), replicas: fits + 1 } })}
        >
          Scale to {figure(fits + 1)} and see
        </button>
      )}
    </p>
  );
}

function causesOf({ limit, beyond }: PoolSize): string[] {
  const lasting = beyond.slice(0, MOST_CAUSES).map(({ message }) => `With any number: ${message}`);
  return limit ? [`With one fewer: ${limit}`, ...lasting] : lasting;
}

function Causes({ causes }: { causes: string[] }): ReactNode {
  const shortened = useShortNames();
  if (causes.length === 0) return null;
  return (
    <details className="capacity-causes">
      <summary>{shortened(causes[0]!)}</summary>
      {causes.slice(1).map((cause) => (
        <p key={cause}>{shortened(cause)}</p>
      ))}
    </details>
  );
}

function Sizes({ sizes, nodes, unchecked }: PoolCapacity & Pick<Capacity, "unchecked">): ReactNode {
  const most = Math.max(nodes, ...sizes.map((size) => size.nodes));
  return (
    <ul className="answer-list capacity-sizes" aria-label="Fewest nodes">
      {sizes.map((size) => (
        <li key={size.goal}>
          <ToneIcon tone={size.beyond.length + unchecked.length === 0 && size.nodes <= nodes ? "good" : "warning"} />
          <div>
            {GOAL_TITLES[size.goal]}: <strong>{sizeWords(size)}</strong>.
            <Causes causes={causesOf(size)} />
          </div>
          <Gauge needed={size.nodes} room={nodes} most={most} />
        </li>
      ))}
    </ul>
  );
}

function headline(answer: Capacity | undefined): ReactNode {
  return answer && <strong>{"fits" in answer ? replicasSentence(answer) : poolSentence(answer)}</strong>;
}

function Answer({ subject }: { subject: CapacitySubject }): ReactNode {
  const shortened = useShortNames();
  return (
    <Analysis state={useAnalysis("planning.capacity", subject)} doing="Trying sizes" headline={headline}>
      {(answer) =>
        answer && (
          <>
            {"fits" in answer ? <Replicas {...answer} /> : <Sizes {...answer} />}
            {answer.stranded.map((stranded) => (
              <p key={stranded.resource} className="answer-notes muted">
                {shortened(strandedSentence(stranded))}
              </p>
            ))}
            <UncheckedList unchecked={answer.unchecked} />
          </>
        )
      }
    </Analysis>
  );
}

export function CapacityPanel(): ReactNode {
  const { data } = useQuery("planning.subjects", null);
  const [chosen, setChosen] = useState<string>();
  if (!data) return <p className="empty">There is nothing to work on until the text runs.</p>;
  const questions = [
    ...data.workloads.map((workload) => ({
      label: `How many replicas of ${shortName(workload)} fit?`,
      subject: { workload },
    })),
    ...data.pools.map((pool) => ({ label: `How few nodes of ${pool} will do?`, subject: { pool } })),
  ];
  // A cluster's few pools would be lost after its hundreds of workloads.
  const ordered = [
    ...questions.slice(0, 1),
    ...questions.slice(1).sort((a, b) => Number("pool" in b.subject) - Number("pool" in a.subject)),
  ];
  const question = ordered.find(({ label }) => label === chosen) ?? ordered[0];
  if (!question) return <p className="empty">There is no workload to scale and no pool to size.</p>;
  return (
    <div className="answer capacity">
      <Select
        label="Question"
        value={question.label}
        options={ordered.map(({ label }) => ({ value: label, label }))}
        onChange={setChosen}
      />
      <Answer key={question.label} subject={question.subject} />
    </div>
  );
}
