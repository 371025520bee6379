import { get } from "./api";

export const about = await get<{ version: string; folder: string; scene: string }>("/api/about");
