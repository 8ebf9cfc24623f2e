import { Slider as Primitive } from "radix-ui";
import type { ReactNode } from "react";
import "./slider.css";

interface SliderProps {
  label: string;
  value: number;
  /** What a screen reader says for the value. */
  valueText?: string;
  min: number;
  max: number;
  step?: number;
  disabled?: boolean;
  onChange(value: number): void;
  /** The drag or the key press has ended, even if back where it began. */
  onRelease?(): void;
  /** Marks, laid over the track: position them with a percentage `left`. */
  children?: ReactNode;
}

export function Slider({ label, value, valueText, onChange, onRelease, children, ...range }: SliderProps): ReactNode {
  return (
    <Primitive.Root
      className="slider"
      value={[value]}
      onValueChange={([next]) => onChange(next!)}
      onLostPointerCapture={onRelease}
      onKeyUp={onRelease}
      onBlur={onRelease}
      {...range}
    >
      <Primitive.Track className="slider-track">
        <Primitive.Range className="slider-range" />
      </Primitive.Track>
      {children && <span className="slider-marks">{children}</span>}
      <Primitive.Thumb className="slider-thumb" aria-label={label} aria-valuetext={valueText} />
    </Primitive.Root>
  );
}
