import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import "./menu.css";

interface MenuProps {
  /** A `Button` or `IconButton`. */
  trigger: ReactElement;
  align?: "start" | "end";
  onOpenChange?(open: boolean): void;
  children: ReactNode;
}

export function Menu({ trigger, align = "start", onOpenChange, children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false} onOpenChange={onOpenChange}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="floating menu" align={align} sideOffset={4} collisionPadding={8}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** A second, quieter line. */
  hint?: ReactNode;
  /** Makes the item one choice of several. */
  checked?: boolean;
  disabled?: boolean;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, hint, checked, children, ...rest }: MenuItemProps): ReactNode {
  const choice = checked === undefined ? {} : { role: "menuitemradio", "aria-checked": checked };
  return (
    <DropdownMenu.Item className="menu-item" {...choice} {...rest}>
      {Icon && <Icon aria-hidden />}
      <span className="menu-text">
        {children}
        {hint && <small>{hint}</small>}
      </span>
      {checked && <Check aria-hidden className="menu-check" />}
    </DropdownMenu.Item>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <DropdownMenu.Label className="menu-label">{children}</DropdownMenu.Label>;
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="menu-separator" />;
}
