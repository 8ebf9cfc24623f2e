import { Boxes, History, Hourglass, Lock } from "lucide-react";
import type { ReactNode } from "react";
import type { NodeRow } from "../../analysis/autoscaler/moment.ts";
import type { Action, PoolOverview } from "../../analysis/autoscaler/overview.ts";
import type { PodWords } from "../../cluster/autoscaler/pod-words.ts";
import { formatDuration } from "../../model/duration.ts";
import { bareName, listOf } from "../../model/phrase.ts";
import { edit } from "../../store/edit.ts";
import { seek } from "../../store/playback.ts";
import { FieldLink } from "../controls/LineLink.tsx";
import { ToneIcon } from "../controls/Notice.tsx";
import { Select } from "../controls/Select.tsx";
import { useShortNames } from "../use-short-names.ts";

export function Row({ icon, children }: { icon: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="autoscaler-row">
      {icon}
      <div>{children}</div>
    </div>
  );
}

export function PodVerdict({ pods, helped, text, remedy, message }: PodWords): ReactNode {
  return (
    <Row icon={<ToneIcon tone={helped ? "good" : "warning"} />}>
      <p>
        <strong>{listOf(pods.slice(0, 3).map(bareName), 3, pods.length)}</strong> {text}
      </p>
      {remedy && <p className="autoscaler-remedy">{remedy}</p>}
      {message && <code>NotTriggerScaleUp: {message}</code>}
    </Row>
  );
}

/** `repeats` leaves out a remedy that the row above has just given. */
export function NodeVerdict({
  row,
  repeats,
}: {
  row: Omit<NodeRow, "reason"> & { reason: string };
  repeats: boolean;
}): ReactNode {
  const { node, reason, unneeded, field, text, remedy } = row;
  const shortened = useShortNames();
  return (
    <Row icon={unneeded ? <Hourglass aria-hidden /> : <Lock aria-hidden />}>
      <p>
        <strong title={node}>{shortened(node)}</strong> {shortened(text)}
      </p>
      {!repeats && remedy && <p className="autoscaler-remedy">{remedy}</p>}
      <p className="autoscaler-remedy">
        <code>{reason}</code> <FieldLink field={field} />
      </p>
    </Row>
  );
}

/** `samples` are the members that the loop on show copied, one a zone. */
export function PoolSample({ pool, samples }: { pool: PoolOverview; samples: string[] }): ReactNode {
  const { name, min, max, sample = "", sampleField: field, members } = pool;
  const typical = sample || samples.length === 0 ? "a typical member" : `a typical member (${listOf(samples, 2)})`;
  const options = [...new Set(["", ...members, sample])].map((value) => ({ value, label: value || typical }));
  return (
    <Row icon={<Boxes aria-hidden />}>
      <p>
        <strong>{name}</strong> {min} to {max} nodes. New ones are imagined{" "}
        {members.length === 0 ? (
          "from the pool's description."
        ) : (
          <span title="The real autoscaler copies whichever member it comes to first.">
            from{" "}
            <Select
              label={`Sample node of ${name}`}
              value={sample}
              options={options}
              onChange={(value) => edit([value ? { op: "set", field, value } : { op: "remove", field }])}
            />
          </span>
        )}
      </p>
    </Row>
  );
}

export function PastAction({ position, time, text }: Action): ReactNode {
  const shortened = useShortNames();
  return (
    <Row icon={<History aria-hidden />}>
      <p>
        {time > 0 && <strong>{formatDuration(time)} </strong>}
        {shortened(text)}{" "}
        <button type="button" className="link" onClick={() => seek(position)}>
          Go to that moment
        </button>
      </p>
    </Row>
  );
}
