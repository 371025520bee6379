export function SceneTab() {
  return (
    <p class="empty">
      Use <code>populace run</code> on the command line.
    </p>
  );
}
