#include "bodies/makehuman_dressed.hpp"

#include <algorithm>

#include "assets/shapes.hpp"
#include "bodies/colors.hpp"
#include "bodies/looks.hpp"
#include "core/text.hpp"

namespace populace::bodies {
namespace {

using makehuman::Kind;
using Words = std::initializer_list<std::string_view>;

const Words never_applied = {"genital", "bulge", "penis", "testic", "scrot", "vagina", "vulva"};
const Words never_applied_to_minors = {"breast", "nipple",    "buttock", "pelvis",
                                       "bust",   "hips-circ", "pectoral"};
/// What a target in any other folder does is unknown, so minors get none.
const Words folders_for_minors = {"arms",       "armslegs", "asym", "cheek",   "chin",     "ears",
                                  "expression", "eyebrows", "eyes", "feet",    "forehead", "hands",
                                  "head",       "hip",      "legs", "measure", "mouth",    "neck",
                                  "nose",       "stomach",  "torso"};
const Words underwear_words = {"underwear", "underpant", "swimsuit", "swimwear", "panties",
                               "panty",     "bikini",    "lingerie", "boxer",    "briefs",
                               "trunks",    "thong",     "corset"};

/// So few faces, such as those at the point of a neckline, are left to the lining.
constexpr int most_lined_faces = 4;
/// Between plain clothes and a pick over them, in metres.
constexpr double clearance = 0.005;

bool mentions(std::string_view text, Words words) {
  const std::string lowered = ascii_lower(text);
  return std::ranges::any_of(
      words, [&](std::string_view word) { return lowered.find(word) != std::string::npos; });
}

void unite(Flags& all, const Flags& more) {
  std::ranges::transform(all, more, all.begin(), std::bit_or<std::uint8_t>());
}

Material cloth_of(const std::string& name, const Vec3& srgb) {
  Material material = plain_material(name, linear_color(srgb), 0.9);
  material.double_sided = true;
  return material;
}

struct Garment {
  const ClothesPick* pick;
  const Item* item;
  const Cover* cover;
  bool is_underwear;

  [[nodiscard]] bool is_cover() const {
    return !item->shows_through && !item->is_declared_transparent;
  }
};

class Dresser {
 public:
  Dresser(const Person& person, const Wardrobe& wardrobe)
      : person_(person),
        wardrobe_(wardrobe),
        base_(wardrobe.shelf().base()),
        anatomy_(wardrobe.anatomy()),
        random_(Random(0).branch(person.seed.text())),
        looks_(draw_looks(person.phenotype, measure(person.phenotype), random_)),
        covered_(base_.skin_quads.size()),
        hidden_(base_.skin_quads.size()) {}

  Outfit dress(const std::string& proxy) {
    add_body_parts();
    choose_garments();
    for (const Garment& garment : garments_) add_garment(garment);
    // Under a skirt, or very short shorts, undershorts are enough.
    const bool are_undershorts_enough = is_nearly_covered(anatomy_.hips);
    if (is_bare(anatomy_.torso)) {
      // Sleeves and a collar would come through a short top.
      const PlainCut whole = looks_.sleeves < 1 ? PlainCut::short_sleeves : PlainCut::long_sleeves;
      add_plain(is_bare(anatomy_.chest) ? whole : PlainCut::midriff);
    }
    if (is_bare(anatomy_.hips)) {
      const PlainCut outer = looks_.legs < 1 ? PlainCut::shorts : PlainCut::trousers;
      add_plain(are_undershorts_enough ? PlainCut::undershorts : outer);
    }
    add_skin(proxy);
    return std::move(outfit_);
  }

 private:
  const Item* find(Kind kind, const std::string& name, const std::string& material = {}) {
    const Item* item = wardrobe_.item(kind, name, material);
    if (item == nullptr) outfit_.left_out.push_back(name);
    return item;
  }

  Layer& add_item(const Item& item, std::vector<std::string> names, BodyPiece piece) {
    return outfit_.layers.emplace_back(Layer{std::move(names),
                                             piece,
                                             item.asset,
                                             {},
                                             {},
                                             item.material,
                                             item.color_texture,
                                             item.normal_texture});
  }

  void add_body_parts() {
    for (const BodyPart part : get_bodypart_types()) {
      const Candidate* pick = person_.bodyparts[part];
      if (pick == nullptr) continue;
      if (const Item* item = find(makehuman::kind_of(part), pick->name, person_.materials[part])) {
        add_item(*item, {pick->name, std::string(name_of(part))}, static_cast<BodyPiece>(part));
      }
    }
  }

  /// Underwear is worn by adults alone, and never over plain clothes.
  void choose_garments() {
    for (const ClothesPick& pick : person_.clothes) {
      const Item* item = pick.pick != nullptr ? find(Kind::clothes, pick.pick->name) : nullptr;
      if (item == nullptr) continue;
      const auto names_underwear = [](const auto& text) { return mentions(text, underwear_words); };
      const Cover& cover = wardrobe_.cover(*item->asset, person_.phenotype);
      const bool is_named_so = names_underwear(pick.pick->name) ||
                               std::ranges::any_of(item->asset->tags, names_underwear);
      garments_.push_back(
          {&pick, item, &cover,
           pick.slot == ClothesSlot::underwear || (is_named_so && cover.reaches_trunk)});
    }
    add_up_cover();
    if (!person_.phenotype.is_minor() && !is_bare(anatomy_.torso) && !is_bare(anatomy_.hips))
      return;
    std::erase_if(garments_, [&](const Garment& garment) {
      if (garment.is_underwear) outfit_.left_out.push_back(garment.pick->pick->name);
      return garment.is_underwear;
    });
    add_up_cover();
  }

  void add_up_cover() {
    std::ranges::fill(covered_, 0);
    for (const Garment& garment : garments_) {
      if (garment.is_cover()) unite(covered_, garment.cover->covered);
    }
  }

  [[nodiscard]] int count_bare(const Flags& region) const {
    int count = 0;
    for (std::size_t face = 0; face < region.size(); ++face)
      count += region[face] & ~covered_[face];
    return count;
  }

  [[nodiscard]] bool is_bare(const Flags& region) const {
    return count_bare(region) > most_lined_faces;
  }

  [[nodiscard]] bool is_nearly_covered(const Flags& region) const {
    return 3 * count_bare(region) < std::ranges::count(region, 1);
  }

  void add_garment(const Garment& garment) {
    const ClothesSlot slot = garment.pick->slot;
    Layer& layer =
        add_item(*garment.item, {garment.pick->pick->name, std::string(name_of(slot)), "clothes"},
                 slot == ClothesSlot::head ? BodyPiece::hat : BodyPiece::clothes);
    if (slot == ClothesSlot::feet) layer.shown = outside_trousers(*garment.item->asset);
    if (garment.item->shows_through) return;
    unite(hidden_, garment.item->deleted);
    if (slot != ClothesSlot::head) conceal(*garment.cover);
  }

  /// The triangles of shoes, less those of socks that would come through a picked trouser leg.
  [[nodiscard]] Flags outside_trousers(const makehuman::Asset& shoes) const {
    Flags is_buried(skin_vertex_count);
    for (const Garment& garment : garments_) {
      if (garment.is_cover() && garment.cover->reaches_trunk)
        unite(is_buried, garment.cover->buried);
    }
    Flags shown;
    for (const auto& [a, b, c, middle] : wardrobe_.shoe_map(shoes).nearest) {
      shown.push_back((is_buried[a] | is_buried[b] | is_buried[c]) == 0 ? 1 : 0);
    }
    return shown;
  }

  void conceal(const Cover& cover) {
    unite(hidden_, cover.hidden);
    std::ranges::transform(outfit_.sinking, cover.sinking, outfit_.sinking.begin(),
                           std::ranges::max);
  }

  /// Presses a plain garment under the picks, and returns the triangles that can still be seen.
  Flags tuck(const PlainGarment& plain, double least_height, std::vector<Vec3>& offsets) const {
    Flags is_buried(offsets.size());
    for (const Garment& garment : garments_) {
      if (!garment.cover->reaches_trunk) continue;
      for (std::size_t point = 0; point < offsets.size(); ++point) {
        const auto& [vertex, pressed] = plain.footings[point];
        double room = garment.cover->gaps[vertex] - clearance;
        if (!garment.is_cover()) room = std::max(room, least_height);
        const double height = glm::distance(offsets[point], pressed);
        if (room < height && height > 0) {
          offsets[point] = glm::mix(pressed, offsets[point], room / height);
        }
        if (garment.is_cover()) is_buried[point] |= garment.cover->buried[vertex];
      }
    }
    Flags shown;
    for (const auto& [a, b, c] : plain.asset.surface.triangles) {
      shown.push_back((is_buried[a] & is_buried[b] & is_buried[c]) == 0 ? 1 : 0);
    }
    return shown;
  }

  void add_plain(PlainCut cut) {
    constexpr auto names =
        std::to_array<const char*>({"plain_top", "plain_top", "plain_top", "plain_trousers",
                                    "plain_shorts", "plain_undershorts"});
    const std::string name = names.at(static_cast<std::size_t>(cut));
    const PlainGarment& plain = wardrobe_.plain(cut);
    const Cover& cover = wardrobe_.cover(plain.asset, person_.phenotype);
    unite(covered_, cover.covered);
    conceal(cover);
    outfit_.added_clothes.push_back(name);

    Layer cloth;
    cloth.names = {name, is_top(cut) ? "upper_body" : "lower_body", "clothes"};
    cloth.asset = &plain.asset;
    for (const auto& binding : plain.asset.bindings) cloth.offsets.push_back(binding.offset);
    cloth.shown = tuck(plain, is_top(cut) ? 0.005 : 0.003, cloth.offsets);
    Layer bands = cloth;
    const auto first_band = static_cast<std::ptrdiff_t>(plain.first_band_triangle);
    std::fill(cloth.shown.begin() + first_band, cloth.shown.end(), 0);
    std::fill_n(bands.shown.begin(), first_band, 0);
    const Vec3 color = looks_.color(is_top(cut) ? Stuff::top : Stuff::trousers);
    cloth.material = cloth_of(name, color);
    bands.material = cloth_of(name + "_hem", color * 0.82);
    outfit_.layers.push_back(std::move(cloth));
    outfit_.layers.push_back(std::move(bands));
  }

  /// A minor's is a flat tone, as is one whose picture is missing.
  Layer skin_layer() {
    Layer layer;
    layer.names = {"skin"};
    layer.piece = BodyPiece::skin;
    layer.material = cloth_of("skin", looks_.color(Stuff::skin));
    layer.material.roughness = 0.6;
    layer.material.double_sided = false;
    if (person_.skin == nullptr || person_.phenotype.is_minor()) return layer;
    const Shelf& shelf = wardrobe_.shelf();
    const makehuman::Entry* entry = shelf.entry(Kind::skins, person_.skin->name);
    if (const auto* file = entry != nullptr ? shelf.material(entry->path) : nullptr) {
      layer.material.roughness = file->material.roughness;
      layer.color_texture = file->color_texture;
      layer.normal_texture = file->normal_texture;
    } else {
      outfit_.left_out.push_back(person_.skin->name);
    }
    return layer;
  }

  /// Where no skin is kept. A raised limb would show what a sleeve or a trouser leg hides at rest.
  [[nodiscard]] Flags skinless_faces() const {
    Flags faces = anatomy_.guarded;
    for (const Flags* border : {&anatomy_.armpits, &anatomy_.tops_of_thighs}) {
      if (is_nearly_covered(*border)) unite(faces, *border);
    }
    return faces;
  }

  void add_skin(const std::string& proxy_name) {
    const Flags skinless = skinless_faces();
    Layer skin = skin_layer();
    Layer lining;
    lining.names = {"lining", "clothes"};
    lining.is_sunk = skin.is_sunk = true;
    lining.material = cloth_of("lining", Vec3(0.2, 0.21, 0.24));
    skin.shown.resize(2 * hidden_.size());
    lining.shown.resize(2 * hidden_.size());
    for (std::size_t face = 0; face < hidden_.size(); ++face) {
      if (hidden_[face] != 0) continue;
      Flags& shown = (skinless[face] != 0 ? lining : skin).shown;
      shown[2 * face] = shown[2 * face + 1] = 1;
    }
    const Item* proxy = proxy_name.empty() ? nullptr : find(Kind::proxymeshes, proxy_name);
    if (proxy != nullptr) outfit_.layers.push_back(replace_by_proxy(skin, lining, *proxy->asset));
    outfit_.layers.insert(outfit_.layers.begin(), std::move(skin));
    outfit_.layers.push_back(std::move(lining));
  }

  /// Returns the lining for those of the proxy's faces that reach onto the torso or the hips.
  Layer replace_by_proxy(Layer& skin, const Layer& lining, const makehuman::Asset& proxy) const {
    Flags others = anatomy_.guarded;
    for (std::uint8_t& face : others) face ^= 1U;
    const Flags is_clear = inner_vertices(others, base_);
    Flags concealed = hidden_;
    unite(concealed, anatomy_.guarded);
    const Flags is_concealed = inner_vertices(concealed, base_);

    Layer rim = lining;
    rim.asset = skin.asset = &proxy;
    rim.shown.clear();
    skin.shown.clear();
    for (const auto& [a, b, c, middle] : wardrobe_.proxy_map(proxy).nearest) {
      const int corners = is_concealed[a] + is_concealed[b] + is_concealed[c];
      const bool is_kept = corners + is_concealed[middle] < 3;
      const bool is_free = (is_clear[a] & is_clear[b] & is_clear[c] & is_clear[middle]) != 0;
      skin.shown.push_back(is_kept && is_free ? 1 : 0);
      rim.shown.push_back(is_kept && !is_free ? 1 : 0);
    }
    return rim;
  }

  const Person& person_;
  const Wardrobe& wardrobe_;
  const makehuman::BaseMesh& base_;
  const Anatomy& anatomy_;
  Random random_;
  Looks looks_;
  std::vector<Garment> garments_;
  Flags covered_, hidden_;  ///< For each face of the skin.
  Outfit outfit_;
};

}  // namespace

Phenotype allowed_phenotype(Phenotype phenotype) {
  if (phenotype.is_minor()) phenotype.cupsize = phenotype.firmness = 0.5;
  return phenotype;
}

bool is_allowed_target(std::string_view name, bool is_minor, const makehuman::Library& library) {
  const auto is_ruled_out = [&](std::string_view text) {
    return mentions(text, never_applied) || (is_minor && mentions(text, never_applied_to_minors));
  };
  if (is_ruled_out(name)) return false;
  for (const auto& [section, categories] : library.detail_sections()) {
    if (!is_ruled_out(section)) continue;
    for (const DetailCategory& category : categories) {
      const auto is_it = [&](const auto& entry) { return entry.second == name; };
      const bool is_sided = name.starts_with("l-") || name.starts_with("r-");
      if (name == category.name || (is_sided && name.substr(2) == category.name) ||
          std::ranges::any_of(category.opposites, is_it)) {
        return false;
      }
    }
  }
  const makehuman::Entry* entry = library.find(Kind::targets, name);
  if (entry == nullptr) return true;  // To be warned of.
  std::string path = ascii_lower(entry->path.native());
  const std::size_t start = path.rfind("/targets/");
  if (start == std::string::npos)
    return !is_minor && !is_ruled_out(entry->path.parent_path().filename().native());
  path.erase(0, start + std::string_view("/targets/").size());
  const std::string folder = path.substr(0, path.find('/'));
  return !is_ruled_out(path) && (!is_minor || std::ranges::count(folders_for_minors, folder) > 0);
}

bool is_allowed_asset(const makehuman::Asset& asset, const makehuman::BaseMesh& base) {
  const auto group = base.groups.find("helper-genital");
  if (group == base.groups.end()) return true;
  const auto bound = std::ranges::count_if(asset.bindings, [&](const makehuman::Binding& binding) {
    return std::ranges::binary_search(group->second, binding.vertices[0]);
  });
  // Trousers may stray onto it with a few points.
  return 10 * bound <= std::ssize(asset.bindings);
}

Outfit dress(const Person& person, const std::string& proxy, const Wardrobe& wardrobe) {
  return Dresser(person, wardrobe).dress(proxy);
}

}  // namespace populace::bodies
