#include "bodies/makehuman_body.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "bodies/makehuman_dressed.hpp"
#include "bodies/makehuman_rig.hpp"
#include "bodies/makehuman_shape.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "people/picks.hpp"

namespace populace::bodies {
namespace {

using makehuman::Kind;

static_assert(base_vertex_count == makehuman::base_vertex_count &&
              skin_vertex_count == makehuman::skin_vertex_count);

constexpr std::uint32_t unused = UINT32_MAX;
/// A hard hat and a vest together have fewer.
constexpr std::size_t worn_vertices = 3500, worn_triangles = 5500;

/// For each point, over the triangles that are shown.
std::vector<glm::vec3> smooth_normals(const makehuman::Surface& surface, const Flags& shown,
                                      std::span<const Vec3> points) {
  std::vector<glm::vec3> normals(points.size(), glm::vec3(0));
  for (std::size_t index = 0; index < surface.triangles.size(); ++index) {
    if (!shown.empty() && shown[index] == 0) continue;
    const makehuman::Triangle& triangle = surface.triangles[index];
    const std::uint32_t a = surface.points[triangle[0]], b = surface.points[triangle[1]],
                        c = surface.points[triangle[2]];
    const glm::vec3 area(glm::cross(points[b] - points[a], points[c] - points[a]));
    normals[a] += area;
    normals[b] += area;
    normals[c] += area;
  }
  return normals;
}

/// The base vertices, with those of the skin moved inward as the outfit asks.
std::vector<Vec3> sink(const RestBody& body, const makehuman::BaseMesh& mesh,
                       const Outfit& outfit) {
  std::vector<Vec3> points = body.base;
  const makehuman::Surface& skin = mesh.skin;
  Flags is_near(skin.triangles.size());
  std::ranges::transform(skin.triangles, is_near.begin(), [&](const makehuman::Triangle& corners) {
    const auto depth = [&](int corner) { return outfit.sinking[skin.points[corners[corner]]]; };
    return depth(0) + depth(1) + depth(2) > 0;
  });
  const std::vector<glm::vec3> normals = smooth_normals(skin, is_near, points);
  for (std::size_t vertex = 0; vertex < skin_vertex_count; ++vertex) {
    const Vec3 normal(normals[vertex]);
    if (outfit.sinking[vertex] == 0 || normal == Vec3(0)) continue;
    const double depth = outfit.sinking[vertex] * body.stature / ordinary_stature;
    points[vertex] -= glm::normalize(normal) * depth;
  }
  return points;
}

/// Some of a surface's triangles, with the vertices that they use numbered anew.
struct Patch {
  Patch(const makehuman::Surface& surface, const Flags& shown) {
    std::vector<std::uint32_t> index_of(surface.points.size(), unused);
    triangles.reserve(surface.triangles.size());
    points.reserve(surface.points.size());
    texture_coordinates.reserve(surface.points.size());
    for (std::size_t index = 0; index < surface.triangles.size(); ++index) {
      if (!shown.empty() && shown[index] == 0) continue;
      makehuman::Triangle& added = triangles.emplace_back();
      for (int corner = 0; corner < 3; ++corner) {
        const std::uint32_t vertex = surface.triangles[index][corner];
        if (index_of[vertex] == unused) {
          index_of[vertex] = static_cast<std::uint32_t>(points.size());
          points.push_back(surface.points[vertex]);
          texture_coordinates.push_back(surface.texture_coordinates[vertex]);
        }
        added[corner] = index_of[vertex];
      }
    }
  }

  std::vector<makehuman::Triangle> triangles;
  std::vector<std::uint32_t> points;  ///< By vertex, as is the next.
  std::vector<std::array<float, 2>> texture_coordinates;
};

void add_looks(Mesh& mesh, const Patch& patch, std::span<const glm::vec3> normals) {
  for (const std::uint32_t point : patch.points) {
    const float length = glm::length(normals[point]);
    const float scale = 1 / length;
    std::array<float, 3>& normal = mesh.normals.emplace_back(std::array{0.0F, 0.0F, 1.0F});
    for (int axis = 0; axis < 3 && length > 1e-15F; ++axis)
      normal[axis] = normals[point][axis] * scale;
  }
  mesh.texture_coordinates.insert(mesh.texture_coordinates.end(), patch.texture_coordinates.begin(),
                                  patch.texture_coordinates.end());
}

}  // namespace

struct BodyMaker::Stock {
  explicit Stock(std::shared_ptr<const makehuman::Library> library)
      : shelf(std::move(library)), anatomy(shelf.base()), wardrobe(shelf, anatomy) {}

  /// Throws InputError.
  [[nodiscard]] const makehuman::Entry& require(Kind kind, std::string_view what,
                                                std::string_view name) const {
    if (const makehuman::Entry* entry = shelf.library().find(kind, name)) return *entry;
    std::vector<std::string> names;
    for (const makehuman::Entry& entry : shelf.library().entries(kind)) names.push_back(entry.name);
    if (kind == Kind::rigs) names.emplace_back("none");
    throw InputError(fmt::format("the library has no {} {}; {}", what, quote(name),
                                 names.empty() ? "it has none at all" : suggest(name, names)));
  }

  [[nodiscard]] const BodyRig& rig(std::string_view name) const {
    const makehuman::Entry& entry = require(Kind::rigs, "rig", name);
    return rigs.get(&entry, [&] { return BodyRig(entry, shelf, anatomy); });
  }

  [[nodiscard]] const makehuman::Surface& surface_of(const Layer& layer) const {
    return layer.asset != nullptr ? layer.asset->surface : shelf.base().skin;
  }

  /// For each point of the layer's surface.
  [[nodiscard]] const std::vector<Weights>& weights_of(const Layer& layer, const BodyRig& rig,
                                                       bool sits, int added) const {
    return weights.get({layer.asset, &rig, sits}, [&] {
      const SkinWeights all =
          layer.asset == nullptr
              ? *rig.base_weights()
              : normalized(sits ? rig.sitting_weights(*layer.asset, shelf, anatomy)
                                : rig.fitted_weights(*layer.asset, shelf));
      std::vector<Weights> kept(all.size());
      std::vector<std::pair<std::uint16_t, double>> shares;
      for (std::size_t point = 0; point < all.size(); ++point) {
        shares.clear();
        for (const auto [bone, weight] : all[point]) shares.emplace_back(bone + added, weight);
        if (!shares.empty()) kept[point] = heaviest(shares);
      }
      return kept;
    });
  }

  [[nodiscard]] Material with_textures(const Layer& layer) const {
    Material material = layer.material;
    material.base_color_texture.image = shelf.image(layer.color_texture);
    material.normal_texture.image = shelf.image(layer.normal_texture);
    if (material.base_color_texture.image) std::fill_n(material.base_color.begin(), 3, 1.0);
    return material;
  }

  /// Room for all, and for what is worn over it, since growing would copy megabytes.
  void reserve(RestBody& body, const Outfit& outfit, const BodyOptions& options) const {
    std::size_t vertices = worn_vertices, triangles = worn_triangles;
    for (const Layer& layer : outfit.layers) {
      const makehuman::Surface& surface = surface_of(layer);
      const std::size_t shown =
          layer.shown.empty() ? surface.triangles.size() : std::ranges::count(layer.shown, 1);
      // A patch has more vertices for its triangles than the whole, but hardly one for each.
      vertices += std::min(surface.points.size(), shown * 3 / 5 + 1000);
      triangles += shown;
    }
    body.mesh.triangles.reserve(triangles);
    body.mesh.positions.reserve(vertices);
    body.mesh.normals.reserve(options.looks ? vertices : 0);
    body.mesh.texture_coordinates.reserve(options.looks ? vertices : 0);
    body.weights.reserve(vertices);
  }

  void add(RestBody& body, const Layer& layer, const std::vector<Vec3>& base, const BodyRig* rig,
           const BodyOptions& options) const {
    Mesh& mesh = body.mesh;
    const makehuman::Surface& surface = surface_of(layer);
    const auto first = static_cast<std::uint32_t>(mesh.triangles.size());
    std::optional<Patch> own;
    const Patch& patch = layer.shown.empty()
                             ? whole_surfaces.get(&surface, [&] { return Patch(surface, {}); })
                             : own.emplace(surface, layer.shown);
    if (patch.points.empty()) return;
    const auto before = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.triangles.insert(mesh.triangles.end(), patch.triangles.begin(), patch.triangles.end());
    for (auto& [a, b, c] : std::span(mesh.triangles).subspan(first)) {
      a += before;
      b += before;
      c += before;
    }
    mesh.parts.push_back({layer.names, static_cast<std::uint32_t>(mesh.materials.size()), first,
                          static_cast<std::uint32_t>(mesh.triangles.size()) - first});
    mesh.materials.push_back(options.looks ? with_textures(layer) : layer.material);
    body.pieces.push_back(layer.piece);

    std::vector<Vec3> fitted;
    if (layer.asset != nullptr) fitted = fit(*layer.asset, base, layer.offsets);
    const std::vector<Vec3>& points = layer.asset != nullptr ? fitted : base;
    for (const std::uint32_t point : patch.points) mesh.positions.push_back(points[point]);
    if (options.looks) add_looks(mesh, patch, smooth_normals(surface, layer.shown, points));
    if (rig == nullptr) return;
    const auto& of_points = weights_of(layer, *rig, options.sits, added_joints(body));
    for (const std::uint32_t point : patch.points) body.weights.push_back(of_points[point]);
  }

  void check_material(const std::filesystem::path& path) const {
    if (const makehuman::MaterialFile* file = shelf.material(path)) {
      std::ignore = shelf.read_image(file->color_texture);
      std::ignore = shelf.read_image(file->normal_texture);
    }
  }

  /// Keeps no texture, since all that can be picked may come to gigabytes.
  void check(Kind kind, const Candidate& candidate) const {
    const makehuman::Entry* entry = shelf.entry(kind, candidate.name);
    if (entry == nullptr) return;
    if (kind == Kind::skins) return check_material(entry->path);
    const makehuman::Asset* asset = wardrobe.wearable(kind, *entry);
    if (asset == nullptr) return;
    std::ignore = shelf.weights(*asset);
    std::vector<std::string> materials = candidate.materials;
    materials.emplace_back();
    for (const std::string& name : materials) {
      if (const auto path = shelf.material_path(kind, *entry, name)) check_material(*path);
    }
  }

  Shelf shelf;
  Anatomy anatomy;
  Wardrobe wardrobe;
  Memo<const makehuman::Entry*, BodyRig> rigs;
  Memo<std::tuple<const makehuman::Asset*, const BodyRig*, bool>, std::vector<Weights>> weights;
  Memo<const makehuman::Surface*, Patch> whole_surfaces;
};

int added_joints(const RestBody& body) {
  return std::ranges::count(body.bones, -1, &Bone::parent) > 1 ? 1 : 0;
}

BodyMaker::BodyMaker(std::shared_ptr<const makehuman::Library> library)
    : stock_(std::make_shared<const Stock>(std::move(library))) {}

const makehuman::Library& BodyMaker::library() const { return stock_->shelf.library(); }

std::string BodyMaker::choose_rig(std::string_view name, Warnings& warnings) const {
  const std::string lowered = ascii_lower(name);
  if (lowered.empty() || lowered == "none") return {};
  std::string chosen(library().find(Kind::rigs, lowered) != nullptr ? lowered : name);
  if (lowered.starts_with("rigify")) {
    chosen = lowered.ends_with("toes") ? "default" : "default_no_toes";
    warnings.push_back(fmt::format("only Blender can make the rig {}, so the nearest, {}, is used",
                                   quote(name), quote(chosen)));
  }
  std::ignore = stock_->rig(chosen);
  return chosen;
}

void BodyMaker::check_proxy(const std::string& name) const {
  if (name.empty()) return;
  const makehuman::Entry& entry = stock_->require(Kind::proxymeshes, "proxy", name);
  // The shelf only warns, so the file is read again for its error.
  if (stock_->shelf.asset(entry) == nullptr) makehuman::read_asset(entry.path, library());
}

std::vector<Vec3> BodyMaker::vertices(const Phenotype& phenotype,
                                      std::span<const Detail> details) const {
  return morph(stock_->shelf, phenotype, details);
}

RestBody BodyMaker::make(const Person& person, const BodyOptions& options) const {
  const Stock& stock = *stock_;
  const BodyRig* rig = options.rig.empty() ? nullptr : &stock.rig(options.rig);
  check_proxy(options.proxy);

  RestBody body;
  body.base = vertices(person.phenotype, person.details);
  body.stature = stature_of(body.base);
  const std::array<Vec3, 17> keypoints = locate_keypoints(body.base, stock.shelf.base());
  for (std::size_t index = 0; index < keypoints.size(); ++index) {
    body.keypoints[index] = {keypoints[index], rig != nullptr ? rig->keypoint_bones()[index] : -1};
  }
  if (rig != nullptr) {
    body.rig = options.rig;
    body.bones = rig->bones(body.base);
    body.base_weights = rig->base_weights();
  }

  Outfit outfit = dress(person, options.proxy, stock.wardrobe);
  stock.reserve(body, outfit, options);
  const std::vector<Vec3> sunk = sink(body, stock.shelf.base(), outfit);
  for (const Layer& layer : outfit.layers) {
    stock.add(body, layer, layer.is_sunk ? sunk : body.base, rig, options);
  }
  body.added_clothes = std::move(outfit.added_clothes);
  body.left_out = std::move(outfit.left_out);
  return body;
}

void BodyMaker::prepare(const PersonOptions& settings) const {
  const Stock& stock = *stock_;
  const AssetsSpec& spec = settings.preset.assets;
  std::vector<std::function<void()>> jobs;
  const auto add = [&](Kind kind, const people::Pool& pool) {
    for (const Candidate* one : pool)
      jobs.emplace_back([&, kind, one] { stock.check(kind, *one); });
  };
  if (spec.skin.enabled) {
    add(Kind::skins, people::pickable(spec.skin.filter, settings.catalog.skins));
  }
  for (const BodyPart part : get_bodypart_types()) {
    const BodyPartSpec& one = spec.bodyparts[part];
    const NameFilter eyes{"", one.mode == EyesMode::high_poly ? "high-poly" : "low-poly", ""};
    if (part == BodyPart::eyes ? one.mode == EyesMode::none : !one.enabled) continue;
    add(makehuman::kind_of(part), people::pickable(part == BodyPart::eyes ? eyes : one.filter,
                                                   settings.catalog.bodyparts[part]));
  }
  add(Kind::clothes, people::pickable(spec.clothes, settings.catalog.clothes));
  for (const auto& [name, section] : settings.preset.details.sections) {
    const auto found = settings.detail_sections.find(name);
    if (!settings.preset.details.enabled || found == settings.detail_sections.end()) continue;
    if (std::max(section.min, section.max) <= 0) continue;
    for (const DetailCategory& category : found->second) {
      for (const auto& entry : category.opposites) {
        const std::string& target = entry.second;
        if (target.empty() || !is_allowed_target(target, false, library())) continue;
        jobs.emplace_back([&] { std::ignore = stock.shelf.target(target); });
      }
    }
  }
  parallel_for(jobs.size(), [&](std::size_t job) { jobs[job](); });
}

Warnings BodyMaker::warnings() const { return stock_->shelf.warnings(); }

}  // namespace populace::bodies
