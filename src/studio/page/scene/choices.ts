// What the user has chosen to look at. None of it is saved.
import { signal } from "@preact/signals";

/** The entry whose form is open, such as "zones/bay" or "populations/2". Its shape has handles. */
export const opened = signal("");
/** The id of the thing whose record shows. */
export const picked = signal<number | undefined>(undefined);
/** The name of the camera that is looked through. */
export const lookingThrough = signal<string | undefined>(undefined);
/** The failed attempts that show. A missing name stands for all. */
export const shownFailures = signal<{ population?: string; reason?: string } | undefined>(
  undefined,
);
export const showsNavmesh = signal(false);
export const pane = signal<"Forms" | "Text">("Forms");
