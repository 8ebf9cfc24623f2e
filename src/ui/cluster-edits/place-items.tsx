// The items of a node's, a group's and a pod's menu.

import {
  ArrowUpDown,
  Ban,
  CircleCheck,
  CopyPlus,
  FilePen,
  Layers,
  LogOut,
  Plus,
  Power,
  RotateCw,
  Tags,
  Trash2,
  X,
  ZapOff,
} from "lucide-react";
import type { ReactNode } from "react";
import { startStates } from "../../analysis/edits/origin.ts";
import { isScalable, nodesOf, podExists, workloadName, workloadRef } from "../../analysis/edits/targets.ts";
import type { Target } from "../../grid/view.ts";
import { podsOfKind } from "../../model/kinds.ts";
import { shortName } from "../../model/phrase.ts";
import { podName } from "../../model/short-names.ts";
import { BETA_ZONE, ZONE } from "../../model/well-known.ts";
import { act, addStep } from "../../store/cluster-edits.ts";
import { useQuery } from "../../store/use-query.ts";
import { MenuItem, MenuLabel, MenuSeparator } from "../controls/Menu.tsx";
import { NodeDialog } from "./NodeDialog.tsx";
import { PodDialog } from "./PodDialog.tsx";
import { ChangePoolDialog } from "./PoolDialogs.tsx";
import { StepDialog } from "./StepDialog.tsx";
import { type Ending, scaleOf } from "./step-forms.ts";

interface ItemsProps<Kind extends Target["kind"]> {
  target: Extract<Target, { kind: Kind }>;
  ending: Ending;
  /** Puts a dialog in the menu's place. */
  showDialog(dialog: ReactNode): void;
  onClose(): void;
}

const STEP_LABEL = <MenuLabel>Add a step</MenuLabel>;
const SETUP_LABEL = <MenuLabel>Change the setup</MenuLabel>;

export function NodeItems({ target: { name: node }, ending, showDialog, onClose }: ItemsProps<"node">): ReactNode {
  const { timeline, frame } = ending;
  const start = startStates(timeline).find(({ name }) => name === node);
  const end = frame.nodes.find((state) => state?.name === node);
  const { data: pool } = useQuery("whatif.pool", node);
  return (
    <>
      {STEP_LABEL}
      <MenuItem icon={LogOut} disabled={!end} onSelect={() => addStep({ drain: { node } })}>
        Drain
      </MenuItem>
      {end?.unschedulable ? (
        <MenuItem icon={CircleCheck} onSelect={() => addStep({ uncordon: { node } })}>
          Uncordon
        </MenuItem>
      ) : (
        <MenuItem icon={Ban} disabled={!end} onSelect={() => addStep({ cordon: { node } })}>
          Cordon
        </MenuItem>
      )}
      {end?.ready === false ? (
        <MenuItem icon={Power} onSelect={() => addStep({ recover: { node } })}>
          Recover
        </MenuItem>
      ) : (
        <MenuItem icon={ZapOff} disabled={!end} onSelect={() => addStep({ fail: { node } })}>
          Fail
        </MenuItem>
      )}
      <MenuSeparator />
      {SETUP_LABEL}
      <MenuItem
        icon={Tags}
        disabled={!start && !end}
        onSelect={() => showDialog(<NodeDialog states={{ start, step: end }} onClose={onClose} />)}
      >
        Labels and taints…
      </MenuItem>
      {pool && (
        <MenuItem
          icon={Layers}
          onSelect={() => showDialog(<ChangePoolDialog node={node} {...pool} onClose={onClose} />)}
        >
          The pool {pool.shape.name}…
        </MenuItem>
      )}
      <MenuItem
        icon={Plus}
        disabled={!start}
        onSelect={() => showDialog(<PodDialog timeline={timeline} node={node} onClose={onClose} />)}
      >
        Add a pod here…
      </MenuItem>
      <MenuItem icon={CopyPlus} onSelect={() => act({ kind: "add-node", like: node })}>
        Add a node like this
      </MenuItem>
      <MenuItem icon={Trash2} disabled={!start && !end} onSelect={() => act({ kind: "remove-node", node })}>
        Remove {node}
      </MenuItem>
    </>
  );
}

export function GroupItems({ target: { label, value, nodes }, ending }: ItemsProps<"group">): ReactNode {
  const zone = label === ZONE || label === BETA_ZONE ? value : null;
  const names = new Set(nodes);
  const members = nodesOf(ending.frame).filter(({ name }) => names.has(name));
  return (
    <>
      {zone !== null && (
        <>
          {STEP_LABEL}
          <MenuItem
            icon={ZapOff}
            disabled={!members.some(({ ready }) => ready)}
            onSelect={() => addStep({ fail: { zone } })}
          >
            Fail zone {zone}
          </MenuItem>
          {members.some(({ ready }) => !ready) && (
            <MenuItem icon={Power} onSelect={() => addStep({ recover: { zone } })}>
              Recover zone {zone}
            </MenuItem>
          )}
          <MenuSeparator />
        </>
      )}
      {SETUP_LABEL}
      <MenuItem
        icon={CopyPlus}
        disabled={nodes.length === 0}
        onSelect={() => act({ kind: "add-node", like: nodes[0] })}
      >
        Add a node here
      </MenuItem>
    </>
  );
}

export function PodItems({ target, ending, showDialog, onClose }: ItemsProps<"pod">): ReactNode {
  const { timeline, frame } = ending;
  const index = timeline.pods.workload[target.index] ?? -1;
  const record = timeline.workloads[index];
  if (!record) return null;
  const workload = workloadName(timeline, index);
  return (
    <>
      {STEP_LABEL}
      <MenuItem
        icon={X}
        disabled={!podExists(frame, timeline.pods.name.lastIndexOf(target.name))}
        onSelect={() => addStep({ delete: { pod: shortName(target.name) } })}
      >
        Delete {podName(timeline, target.name)}
      </MenuItem>
      {isScalable(record) && (
        <MenuItem
          icon={ArrowUpDown}
          onSelect={() =>
            showDialog(
              <StepDialog form={scaleOf(workloadRef(timeline, index).kind)} target={workload} onClose={onClose} />,
            )
          }
        >
          Scale {record.name}…
        </MenuItem>
      )}
      {record.kind !== "Pod" && (
        <>
          <MenuItem
            icon={RotateCw}
            hint={podsOfKind(record)?.rolls && "A rollout of the same template"}
            onSelect={() => addStep({ restart: workloadRef(timeline, index) })}
          >
            Restart {record.name}
          </MenuItem>
          <MenuItem icon={FilePen} onSelect={() => act({ kind: "apply-copy", workload: index })}>
            Apply a changed copy of {record.name}
          </MenuItem>
        </>
      )}
      {record.source?.path.length === 0 && (
        <>
          <MenuSeparator />
          {SETUP_LABEL}
          <MenuItem icon={Trash2} onSelect={() => act({ kind: "remove-workload", workload: index })}>
            Remove the {record.kind} {record.name}
          </MenuItem>
        </>
      )}
    </>
  );
}
