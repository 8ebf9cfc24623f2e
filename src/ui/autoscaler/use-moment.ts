import type { Moment } from "../../analysis/autoscaler/moment.ts";
import type { Scaling } from "../../analysis/autoscaler/overview.ts";
import { useQuery } from "../../store/use-query.ts";
import { useView } from "../../store/view.ts";

/** The autoscaler's latest loop at the timeline's position. Undefined before its first. */
export function useMoment(scaling: Scaling | undefined): Moment | undefined {
  const loop = useView(({ position }) => scaling?.positions.findLastIndex((at) => at <= position) ?? -1);
  return useQuery("autoscaler.moment", loop < 0 ? undefined : loop).data;
}
