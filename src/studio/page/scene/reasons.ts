/** Why an attempt fails, as docs/rules.md has it, and the colour of its dots. */
const reasons: Record<string, [string, string]> = {
  outside_zone: ["#7a8594", "its point was outside the zone"],
  excluded: ["#d1342f", "its footprint entered an excluded zone"],
  no_ground: ["#22272e", "there was no surface under it inside the zone"],
  wrong_ground: ["#8a5a2b", "it landed on a part that is not its ground"],
  slope: ["#8f9a00", "the surface was too steep"],
  unsupported: ["#00a3a3", "part of its base was too far above the ground"],
  navmesh_projection: ["#1d7044", "no walkable point was within reach"],
  domain_full: ["#4d4d8f", "no place was left"],
  spacing: ["#f08c00", "it was too near another of its population"],
  class_distance: ["#e64fa4", "it broke one of the distances between classes"],
  collision_environment: ["#8a3ffc", "it cut the environment, or was inside a solid"],
  collision_placement: ["#1273e6", "it cut another placement"],
  no_anchor: ["#a3797a", "its cluster or socket was missing"],
  group_member: ["#5fb04a", "a member of its group broke a rule"],
};

export function describe(reason: string): { color: string; meaning: string } {
  const [color, meaning] = reasons[reason] ?? ["#22272e", reason];
  return { color, meaning };
}
