import { ToggleGroup } from "radix-ui";
import type { ReactNode } from "react";
import { type Knob, type KnobValue, knobTitle } from "../../analysis/knobs/knob.ts";
import { shortKey } from "../../analysis/rules/terms.ts";
import { useFlips } from "../../store/knobs.ts";
import { Select } from "../controls/Select.tsx";
import { Slider } from "../controls/Slider.tsx";
import { type Turn, useTurn } from "./use-turn.ts";

interface ControlProps extends Turn {
  knob: Knob;
}

function spoken({ kind }: Knob, value: KnobValue): string {
  if (kind === "threshold") return `${Number((Number(value) * 100).toFixed(1))}%`;
  return kind === "pluginWeight" && value === 0 ? "off" : String(value);
}

function KnobSlider({ knob, value, values, disabled, turn, release }: ControlProps): ReactNode {
  const flips = useFlips(({ flips }) => flips.get(knob.id))?.filter((flip) => values.indexOf(flip) > 0);
  const last = Math.max(1, values.length - 1);
  const flipNote = flips?.length
    ? `; the outcome changes at ${flips.map((flip) => spoken(knob, flip)).join(", ")}`
    : "";
  return (
    <>
      <Slider
        label={knobTitle(knob)}
        min={0}
        max={last}
        value={values.indexOf(value)}
        valueText={spoken(knob, value) + flipNote}
        disabled={disabled || values.length < 2}
        onChange={(index) => turn(values[index]!)}
        onRelease={release}
      >
        {flips?.map((flip) => (
          <span key={flip} className="knob-flip" style={{ left: `${((values.indexOf(flip) - 0.5) / last) * 100}%` }} />
        ))}
      </Slider>
      <span className="knob-value">{spoken(knob, value)}</span>
    </>
  );
}

function ModeSwitch({ knob, value, values, disabled, choose }: ControlProps): ReactNode {
  return (
    <ToggleGroup.Root
      type="single"
      className="knob-switch"
      aria-label={knobTitle(knob)}
      value={String(value)}
      disabled={disabled}
      onValueChange={(mode) => mode && choose(mode)}
    >
      {["required", "preferred"].map((word, index) => (
        <ToggleGroup.Item key={word} value={String(values[index])} title={String(values[index])}>
          {word}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}

function KnobMenu({ knob, value, values, disabled, choose }: ControlProps): ReactNode {
  const names = values.map((option) => shortKey(String(option)));
  const options = names.map((name, index) => {
    const label = names.indexOf(name) === names.lastIndexOf(name) ? name : String(values[index]);
    return { value: String(index), label: knob.kind === "topologyKey" ? `by ${label || "any"}` : label };
  });
  return (
    <Select
      label={knobTitle(knob)}
      value={String(values.indexOf(value))}
      options={options}
      disabled={disabled}
      onChange={(index) => choose(values[Number(index)]!)}
    />
  );
}

export function KnobControl({ knob }: { knob: Knob }): ReactNode {
  const props = { knob, ...useTurn(knob) };
  if (knob.kind === "mode") return <ModeSwitch {...props} />;
  return ["topologyKey", "rollout", "setting"].includes(knob.kind) ? (
    <KnobMenu {...props} />
  ) : (
    <KnobSlider {...props} />
  );
}
