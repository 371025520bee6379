interface Props {
  isUnsaved: boolean;
  canUndo: boolean;
  canRedo: boolean;
  actions: Record<"open" | "save" | "saveAs" | "undo" | "redo", () => unknown>;
}

/** How the toolbar of a tab that edits a file begins. */
export function FileButtons({ isUnsaved, canUndo, canRedo, actions }: Props) {
  return (
    <>
      <button onClick={() => actions.open()}>Open</button>
      <button class={isUnsaved ? "primary" : ""} title="Ctrl+S" onClick={() => actions.save()}>
        Save
      </button>
      <button onClick={() => actions.saveAs()}>Save as</button>
      <span class="divider" />
      <button disabled={!canUndo} title="Ctrl+Z" onClick={() => actions.undo()}>
        Undo
      </button>
      <button disabled={!canRedo} title="Ctrl+Shift+Z" onClick={() => actions.redo()}>
        Redo
      </button>
      <span class="divider" />
    </>
  );
}
