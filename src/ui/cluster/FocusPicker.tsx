import { X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { surveyOf } from "../../model/survey.ts";
import type { Timeline } from "../../model/timeline.ts";
import { focusKey, useFocus } from "../../store/focus.ts";
import { IconButton } from "../controls/Button.tsx";
import { Select } from "../controls/Select.tsx";

const natural = new Intl.Collator("en", { numeric: true });
const ALL = "";

/** Chooses a namespace or a workload. The other pods recede. */
export function FocusPicker({ timeline }: { timeline: Timeline }): ReactNode {
  const focus = useFocus();
  const namespaces = useMemo(
    () => [...new Set(timeline.workloads.map(({ namespace }) => namespace))].sort(natural.compare),
    [timeline],
  );
  const namespace = namespaces.find((name) => name === focus.namespace);
  const workloads = useMemo(() => {
    const { origins } = surveyOf(timeline);
    return timeline.workloads
      .filter((record, at) => origins?.[at] !== "static" && (!namespace || record.namespace === namespace))
      .map((record) => ({
        value: focusKey(record),
        // The name comes first, so that typing it finds it.
        label: namespace || namespaces.length === 1 ? record.name : `${record.name} (${record.namespace})`,
      }))
      .sort((a, b) => natural.compare(a.label, b.label));
  }, [timeline, namespace, namespaces]);
  const workload = workloads.find(({ value }) => value === focus.workload)?.value;
  return (
    <div className="cluster-focus">
      {namespaces.length > 1 && (
        <Select
          label="Namespace to show"
          value={namespace ?? ALL}
          options={[{ value: ALL, label: "All namespaces" }, ...namespaces.map((value) => ({ value, label: value }))]}
          onChange={(chosen) => useFocus.setState({ namespace: chosen || undefined, workload: undefined })}
        />
      )}
      <Select
        label="Workload to show"
        value={workload ?? ALL}
        options={[{ value: ALL, label: "All workloads" }, ...workloads]}
        onChange={(chosen) => useFocus.setState({ workload: chosen || undefined })}
      />
      {(namespace || workload) && (
        <IconButton
          small
          icon={X}
          label="Show everything"
          onClick={() => useFocus.setState({ namespace: undefined, workload: undefined })}
        />
      )}
    </div>
  );
}
