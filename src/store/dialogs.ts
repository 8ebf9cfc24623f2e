import { create } from "zustand";

export type DialogName = "share" | "recents" | "shortcuts";

export const useDialog = create<{ dialog: DialogName | undefined }>(() => ({ dialog: undefined }));

export function showDialog(dialog: DialogName): void {
  useDialog.setState({ dialog });
}

export function closeDialog(): void {
  useDialog.setState({ dialog: undefined });
}
