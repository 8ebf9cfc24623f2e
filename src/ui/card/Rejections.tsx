import { Ban } from "lucide-react";
import type { ReactNode } from "react";
import { capitalized } from "../../analysis/why/words.ts";
import type { Evidence } from "../../model/explanation.ts";
import { bareName, listOf } from "../../model/phrase.ts";
import type { Rejection } from "../../model/rejection.ts";
import { plainReason } from "../../model/rejection-words.ts";
import { LineLink } from "../controls/LineLink.tsx";
import "./card.css";

/** The words, then any pods that they leave unnamed. */
export function EvidenceText({ text, pods = [] }: Evidence): ReactNode {
  const unnamed = pods.map(bareName).filter((name) => !text.includes(name));
  return (
    <>
      {text}
      {unnamed.length > 0 && ` (${listOf(unnamed, 3)})`}
    </>
  );
}

/** Every reason, with its numbers, its blocking pods and its line. */
export function Rejections({
  rejections,
}: {
  rejections: readonly (Rejection & { evidence?: Evidence[] })[];
}): ReactNode {
  return (
    <ul className="rejections">
      {rejections.map(({ plugin, reason, cause, evidence = [] }) => (
        <li key={plugin + reason}>
          <Ban aria-hidden />
          <strong>{capitalized(plainReason(cause))}</strong>
          <small>{plugin}</small>
          {evidence.map((item) => (
            <p key={`${item.text}${item.line}`}>
              <EvidenceText {...item} /> <LineLink line={item.line} />
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}
