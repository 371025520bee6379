export function PeopleTab() {
  return (
    <p class="empty">
      Use <code>populace people</code> on the command line.
    </p>
  );
}
