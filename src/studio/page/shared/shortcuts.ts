import { useEffect } from "preact/hooks";

/** Ctrl+S, Ctrl+Z, and Ctrl+Shift+Z or Ctrl+Y, while a tab is shown and no dialog is. */
export function useShortcuts(
  isShown: () => boolean,
  actions: Record<"save" | "undo" | "redo", () => unknown>,
): void {
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented || !isShown()) return;
      const focused = event.target as HTMLElement;
      const key = event.key.toLowerCase();
      if (focused.closest("dialog") || !["s", "z", "y"].includes(key)) return;
      event.preventDefault();
      if (focused instanceof HTMLInputElement) {
        // What was typed there counts first.
        focused.blur();
        focused.focus();
      }
      if (key === "s") actions.save();
      else if (key === "y" || event.shiftKey) actions.redo();
      else actions.undo();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
