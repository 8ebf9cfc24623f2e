import { type ReactNode, useMemo, useState } from "react";
import { LIMITS } from "../../model/limits.ts";
import { machineOf, poolNameOf } from "../../model/machine.ts";
import { ownTaints } from "../../model/taint.ts";
import { providerOf, UPGRADE_PRESETS } from "../../model/upgrade.ts";
import { attempt } from "../../store/cluster-edits.ts";
import { type Answers, FormDialog } from "./FormDialog.tsx";
import { Choice, Field } from "./fields.tsx";
import { EFFECTS } from "./Rows.tsx";
import { type Ending, PLAIN_WAY, type StepForm, workloadIndex } from "./step-forms.ts";
import { useEnding } from "./use-ending.ts";

interface StepDialogProps {
  form: StepForm;
  /** Without it, the user chooses. */
  target?: string;
  onClose(): void;
}

interface DetailsProps {
  form: StepForm;
  ending: Ending;
  target: string;
}

const WHILE_DOWN =
  "By default, pods leave a failed node after about 6m, and the autoscaler removes the node after 20m more.";

function Details({ form, ending: { timeline, frame }, target }: DetailsProps): ReactNode {
  switch (form.asks) {
    case "replicas": {
      const now = timeline.playedSteps.at(-1)?.desired[workloadIndex(timeline, target)] ?? 0;
      return (
        <Field
          key={target}
          label="Replicas"
          name="replicas"
          type="number"
          min={0}
          max={LIMITS.replicas}
          defaultValue={now + 1}
          hint={`It has ${now} now.`}
        />
      );
    }
    case "taint":
      return (
        <>
          <Choice label="Effect" name="effect" options={EFFECTS} />
          <Field label="Key" name="key" defaultValue="repair" />
          <Field label="Value" name="value" required={false} />
        </>
      );
    case "taint-key": {
      const taints = frame.nodes.find((node) => node?.name === target)?.taints ?? [];
      const keys = ownTaints(taints).map(({ key }) => key);
      return <Choice key={target} label="Key" name="key" options={[...new Set(keys)]} />;
    }
    case "labels":
      return (
        <Field label="Labels" name="labels" placeholder="disk=ssd" hint="key=value sets one, key- takes one off." />
      );
    case "upgrade": {
      const member = frame.nodes.find((node) => node && poolNameOf(node) === target);
      const own = member && providerOf(machineOf(member.labels).poolLabel);
      const ways = [
        own && UPGRADE_PRESETS[own].title,
        PLAIN_WAY,
        ...Object.values(UPGRADE_PRESETS).map(({ title }) => title),
      ];
      return (
        <Choice key={target} label="Whose way" name="way" options={[...new Set(ways.flatMap((way) => way ?? []))]} />
      );
    }
    case "nodes": {
      const now = frame.nodes.filter((node) => node && poolNameOf(node) === target).length;
      return (
        <Field
          key={target}
          label="Nodes"
          name="count"
          type="number"
          min={0}
          max={LIMITS.nodes}
          defaultValue={now - 1}
          hint={`It has ${now} now.`}
        />
      );
    }
    case "duration":
      return frame.nodes.some((node) => node?.ready === false) ? (
        <Field label="How long" name="duration" defaultValue="45m" hint={WHILE_DOWN} />
      ) : (
        <Field label="How long" name="duration" defaultValue="15m" hint="Such as 90s, 15m or 1h30m." />
      );
    default:
      return null;
  }
}

export function StepDialog({ form, target: given, onClose }: StepDialogProps): ReactNode {
  const { title, description, targets, request } = form;
  const ending = useEnding();
  const names = useMemo(() => (ending && targets?.names(ending)) ?? [], [targets, ending]);
  const [target, setTarget] = useState(given ?? names[0] ?? "");
  if (!ending) return null;
  const add = async (answers: Answers): Promise<string | undefined> =>
    targets && !names.includes(target.trim())
      ? `This step can act on no ${targets.noun.toLowerCase()} named ${target}.`
      : attempt(request(target.trim(), answers, ending.timeline));
  return (
    <FormDialog
      title={given ? title.replace(/ a \w+$/, () => ` ${given}`) : title}
      description={description}
      action="Add the step"
      onSubmit={add}
      onClose={onClose}
    >
      {targets && !given && <Choice label={targets.noun} name="target" options={names} onChange={setTarget} />}
      <Details form={form} ending={ending} target={target} />
    </FormDialog>
  );
}
