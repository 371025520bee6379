import { signal } from "@preact/signals";
import { messageOf } from "../shared/api";

/** How the last thing that the user asked for ended. */
export const outcome = signal<{ kind: "error" | "done"; text: string; warnings?: string[] }>();

/** Makes `work` end the last outcome, and show its own failure. */
export function reporting<Given extends unknown[]>(work: (...given: Given) => Promise<unknown>) {
  return async (...given: Given) => {
    outcome.value = undefined;
    await work(...given).catch((error) => {
      outcome.value = { kind: "error", text: messageOf(error) };
    });
  };
}
