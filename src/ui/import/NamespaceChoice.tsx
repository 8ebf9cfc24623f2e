import type { ReactNode } from "react";
import { edit } from "../../store/edit.ts";
import { useQuery } from "../../store/use-query.ts";
import { Select } from "../controls/Select.tsx";

const FIELD = { object: "Scenario", path: ["spec", "namespace"] };

/** As `kubectl apply -n`. It shows only while the text has an object that it bears on. */
export function NamespaceChoice(): ReactNode {
  const { data } = useQuery("import.namespaces", null, { on: "latest" });
  if (!data?.applies) return null;
  return (
    <div className="import-row">
      <span className="import-text">Objects without a namespace go to</span>
      <Select
        label="Namespace for objects that name none"
        value={data.chosen}
        options={data.names.map((name) => ({ value: name, label: name }))}
        onChange={(value) => edit([{ op: "set", field: FIELD, value }])}
      />
    </div>
  );
}
