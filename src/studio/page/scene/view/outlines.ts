import type { Members } from "../text/values";
import { tidy } from "./shapes";

const inMillimetres = (length: number) => tidy(Math.round(length * 1000) / 1000);

export function radiusOf([x, y]: number[], [otherX, otherY]: number[]): number {
  return inMillimetres(Math.hypot(otherX! - x!, otherY! - y!));
}

/** A polygon through the points, the box around them, or a circle about the first through the second. */
export function zoneOf(kind: string, points: number[][], heights: number[]): Members {
  const plan = points.map((point) => point.slice(0, 2).map(inMillimetres));
  const z = [Math.min(...heights), Math.max(...heights)];
  if (kind === "polygon") return { polygon: plan, z };
  if (kind === "circle")
    return { circle: { center: plan[0]!, radius: radiusOf(plan[0]!, plan[1]!) }, z };
  const corner = (pick: typeof Math.min) =>
    [0, 1].map((axis) => pick(...plan.map((at) => at[axis]!)));
  return { box: { min: [...corner(Math.min), z[0]!], max: [...corner(Math.max), z[1]!] } };
}
