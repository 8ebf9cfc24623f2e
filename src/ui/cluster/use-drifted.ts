import { useMemo } from "react";
import { useQuery } from "../../store/use-query.ts";
import { useUnderWay } from "../layout/deferred.tsx";

/** The pods that break a required rule of their own when the run on show ends, by index. Undefined while there are none. */
export function useDrifted(): ReadonlySet<number> | undefined {
  const { data, pending } = useQuery("drift.pods", useUnderWay() ? null : undefined);
  return useMemo(() => (data?.length && !pending ? new Set(data) : undefined), [data, pending]);
}
