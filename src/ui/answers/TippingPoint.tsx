import type { ReactNode } from "react";
import type { Knob } from "../../analysis/knobs/knob.ts";

export function TippingPoint({ knob }: { knob: Knob }): ReactNode {
  return <p className="muted">{knob.id}</p>;
}
