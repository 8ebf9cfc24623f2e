import { Crosshair } from "lucide-react";
import type { ReactNode } from "react";
import { lackOf } from "../../analysis/why/closest.ts";
import { useQuery } from "../../store/use-query.ts";
import { NodeName, useMachine } from "./NodeName.tsx";

export function ClosestNode({ decision, onAsk }: { decision: number; onAsk(node: string): void }): ReactNode {
  const { data, pending } = useQuery("attention.closest", decision);
  const machine = useMachine(data?.node ?? "");
  return (
    <div className="why-rejected why-closest">
      <Crosshair aria-hidden />
      <span className="why-count">Closest</span>
      {data && !pending && (
        <p>
          <button type="button" className="link" onClick={() => onAsk(data.node)}>
            <NodeName name={data.node} />
          </button>{" "}
          {machine && <span className="muted">({machine}) </span>}
          {lackOf(data)}.
        </p>
      )}
    </div>
  );
}
