import type { ReactNode } from "react";

interface CheckProps {
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
  children: ReactNode;
}

export function Check({ onChange, children, ...rest }: CheckProps): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" onChange={({ target }) => onChange(target.checked)} {...rest} />
      <span>{children}</span>
    </label>
  );
}
