// The program's latest job of images. It outlives the page.
import { signal } from "@preact/signals";
import { get, post } from "../shared/api";
import { form, plainMessage, settledForm } from "./form";

export interface Progress {
  state: "running" | "done" | "cancelled" | "failed";
  /** Why it failed, or why it is trying again. */
  trouble: string;
  warnings: string[];
  folder: string;
  done: number;
  total: number;
  width: number;
  height: number;
  /** The last of those that are done. */
  images: { file: string; seed: string; prompt: string; condition: string }[];
}

const pollMilliseconds = 250;

export const progress = signal<Progress | null>(null);
/** Why the program refused, or did not answer. */
export const refusal = signal("");
form.subscribe(() => (refusal.value = ""));

/** Counts the calls of `follow`, of which only the last goes on asking. */
let followers = 0;

export async function follow(): Promise<void> {
  const own = ++followers;
  try {
    while (own === followers) {
      const latest = await get<Progress | null>("/api/conditions/progress");
      if (own === followers) progress.value = latest;
      if (latest?.state !== "running") return;
      await new Promise((end) => setTimeout(end, pollMilliseconds));
    }
  } catch (error) {
    refusal.value = plainMessage(error);
  }
}

async function order(path: string, body: object): Promise<void> {
  refusal.value = "";
  await post(path, body).catch((error) => (refusal.value = plainMessage(error)));
  await follow();
}

export const start = async () => order("/api/conditions/start", await settledForm());
export const cancel = () => order("/api/conditions/cancel", {});
