// What the panels call a preset's keys.
import type { Setting } from "./preset";

const labels = new Map(
  Object.entries({
    add_subdiv_modifier: "Add subdivision",
    allowed: "If discrete",
    asset_material_type: "Material type",
    auto_generate_rigify: "Generate the Rigify rig",
    breast_age_cutoff: "Breast age limit",
    breast_gender_cutoff: "Breast gender limit",
    chance: "Chance, %",
    cupsize: "Cup size",
    fallback: "Match less when nothing fits",
    include_any: "Include",
    include_female: "Also if female",
    include_male: "Also if male",
    max: "Most picks",
    meta_rig_action: "Metarig",
    min: "Fewest picks",
    min_distance: "Apart by, m",
    origin_x: "Origin X, m",
    origin_y: "Origin Y, m",
    randomize_alt_materials: "Random colour",
    row_shift_y: "Row shift Y, m",
    scale_factor: "Unit",
    spacing_x: "Spacing X, m",
    subdiv_render_levels: "Subdivisions",
    x_max: "X to, m",
    x_min: "X from, m",
    y_max: "Y to, m",
    y_min: "Y from, m",
  }),
);

/** "upper_body" is "Upper body". */
export function labelOf(key: string): string {
  return labels.get(key) ?? key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/** For a text that is empty. */
export function hintOf(key: string): string | undefined {
  if (/^(include|exclude)/.test(key)) return "keywords, with commas";
  return key === "pack" ? "any" : undefined;
}

/** The gist of some settings, for their folded panel. */
export function gistOf(settings: Setting[], isDiscrete = false): string {
  const values = Object.fromEntries(settings.map(({ path, value }) => [path.at(-1), value]));
  if (values.enabled === false) return "off";
  if (values.include === false) return "fixed";
  if (isDiscrete) return (values.allowed as string[]).join(", ") || "fixed";
  if ("neutral" in values) return `${values.neutral} ± ${values.deviation}`;
  if ("chance" in values) return `${values.chance}%`;
  if ("max" in values) return values.min || values.max ? `${values.min} to ${values.max}` : "off";
  return String(values.distribution ?? values.rig ?? values.mode ?? values.count ?? "");
}

/** By panel. */
export const notes: Record<string, string> = {
  creation: "Exports follow the unit and the rig. The rest is for MPFB in Blender.",
  clothes: "People are always dressed: plain clothes cover what the picks leave bare.",
  details: "Genital shapes are never applied here, nor a minor's breast, buttocks and pelvis.",
  batch: "Whole batch, above the view, shows these people.",
};
