import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { Select } from "../controls/Select.tsx";

interface FieldProps extends ComponentProps<"input"> {
  label: string;
  name: string;
  hint?: string;
  /** Takes a whole row of the form. */
  whole?: boolean;
}

/** For what is typed as in a manifest, which a phone must not correct. */
export const AS_TYPED = { autoComplete: "off", autoCapitalize: "off", spellCheck: false } as const;

export function Field({ label, hint, whole, ...input }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={whole ? "cluster-edit-field cluster-edit-whole" : "cluster-edit-field"}>
      <label htmlFor={id}>{label}</label>
      <input id={id} className="input" required aria-describedby={hint && `${id}-hint`} {...AS_TYPED} {...input} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  name: string;
  options: readonly string[];
  onChange?(value: string): void;
}

const MOST_LISTED = 200;

/** A list to choose from, or, when that would be too long, a field that suggests as you type. */
export function Choice({ label, name, options, onChange }: ChoiceProps): ReactNode {
  const [value, setValue] = useState(options[0] ?? "");
  const list = useId();
  function choose(chosen: string): void {
    setValue(chosen);
    onChange?.(chosen);
  }

  if (options.length > MOST_LISTED) {
    const suggested = options.filter((option) => option.includes(value)).slice(0, MOST_LISTED);
    return (
      <>
        <Field label={label} name={name} list={list} value={value} onChange={({ target }) => choose(target.value)} />
        <datalist id={list}>
          {suggested.map((option) => (
            <option key={option} value={option} />
          ))}
        </datalist>
      </>
    );
  }
  return (
    <div className="cluster-edit-field">
      <span aria-hidden>{label}</span>
      <Select
        label={label}
        value={value}
        options={options.map((option) => ({ value: option, label: option }))}
        onChange={choose}
      />
      <input type="hidden" name={name} value={value} />
    </div>
  );
}
