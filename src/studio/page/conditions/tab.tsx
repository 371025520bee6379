export function ConditionsTab() {
  return (
    <p class="empty">
      Use <code>populace conditions</code> on the command line.
    </p>
  );
}
