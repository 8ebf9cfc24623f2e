import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";

interface SelectProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  disabled?: boolean;
  onChange(value: Value): void;
}

/** The browser's own list, which suits a phone best. */
export function Select<Value extends string>({ label, options, onChange, ...rest }: SelectProps<Value>): ReactNode {
  return (
    <span className="select">
      <select aria-label={label} onChange={(event) => onChange(event.target.value as Value)} {...rest}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden />
    </span>
  );
}
