import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: "outline" | "primary" | "quiet";
  small?: boolean;
  icon?: LucideIcon;
  /** A double click counts once. For a button that takes its row away, and so puts the next one under the pointer. */
  once?: boolean;
}

export function Button({
  variant = "outline",
  small,
  icon: Icon,
  once,
  onClick,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  const classes = ["button", `button-${variant}`, small && "button-small", className];
  return (
    <button
      type="button"
      className={classes.filter(Boolean).join(" ")}
      onClick={(event) => (once && event.detail > 1) || onClick?.(event)}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className = "",
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return <Button variant="quiet" className={`button-icon ${className}`} aria-label={label} title={label} {...rest} />;
}
