import { get } from "../shared/api";

/** What the program offers. Of each list, the first is the default. */
export const setup = await get<{
  presets: string[];
  panels: string[];
  bodies: string[];
  poses: string[];
  wear: string[];
}>("/api/people");
