#include "formats/manifest.hpp"

#include "core/json_writer.hpp"
#include "formats/manifest_view.hpp"
#include "formats/person_record.hpp"
#include "formats/versions.hpp"
#include "formats/worn_items.hpp"

namespace populace::formats {
namespace {

constexpr std::size_t usual_bytes_per_placement = 480;

class ManifestWriter {
 public:
  ManifestWriter(const scene::LoadedScene& loaded, const Arrangement& frame)
      : loaded_(loaded), scene_(loaded.description), frame_(frame) {}

  std::string write() {
    json_.reserve(usual_bytes_per_placement * (frame_.placements.size() + 4));
    json_.begin_object(JsonWriter::Layout::rows).field("format", manifest_format.name);
    json_.field("version", manifest_format.version);
    json_.field("frame", frame_.frame).field("seed", frame_.seed);
    write_rows("populations", frame_.populations);
    if (!frame_.clusters.empty()) write_rows("clusters", frame_.clusters);
    write_rows("placements", frame_.placements);
    write_rows("refusals", frame_.refusals);
    write_view(json_, loaded_, frame_);
    return json_.end().take() + '\n';
  }

 private:
  void write_rows(std::string_view key, const auto& items) {
    json_.key(key).begin_list(JsonWriter::Layout::rows);
    for (const auto& item : items) {
      json_.begin_object();
      write_fields(item);
      json_.end();
    }
    json_.end();
  }

  void write_fields(const PopulationTally& tally) {
    json_.field("name", scene_.populations[&tally - frame_.populations.data()].name);
    json_.field("requested", tally.requested).field("placed", tally.placed);
    json_.field("refused", tally.refused).key("rejections").begin_object();
    for (std::size_t reason = 0; reason < reason_names.size(); ++reason) {
      if (tally.rejections[reason] > 0) json_.field(reason_names[reason], tally.rejections[reason]);
    }
    json_.end();
  }

  void write_fields(const Cluster& cluster) {
    json_.field("population", scene_.populations[cluster.population].name);
    json_.key("center").list(cluster.center).field("radius", cluster.radius);
    write_link("anchor", cluster.anchor, cluster.population);
  }

  void write_fields(const Placement& placement) {
    const scene::Population& rules = scene_.populations[placement.population];
    const scene::Asset& asset = scene::asset_of(scene_, placement);
    json_.field("id", &placement - frame_.placements.data() + 1).field("population", rules.name);
    json_.field("index", placement.index).field("class", scene::class_of(scene_, placement));
    json_.field("asset", asset.name);
    if (!asset.ref.empty()) json_.field("ref", asset.ref);
    json_.key("position").list(placement.position).key("rotation").list(placement.rotation);
    json_.field("scale", placement.scale).key("contact").list(placement.contact);
    json_.field("representation", representation_names[static_cast<int>(rules.representation)]);
    json_.key("bounds").begin_object().key("center").list(placement.bounds_center);
    json_.key("half_extents").list(placement.bounds_half_extents).end();
    write_relations(placement);
    if (placement.person) json_.key("person").raw(person_record(*placement.person, *asset.person));
    write_worn(json_, worn_, &placement - frame_.placements.data() + 1);
  }

  void write_fields(const Refusal& refusal) {
    const scene::Population& rules = scene_.populations[refusal.population];
    json_.field("population", rules.name).field("index", refusal.index);
    if (refusal.asset) json_.field("asset", scene_.pools[rules.pool].assets[*refusal.asset].name);
    json_.field("reason", reason_names[static_cast<int>(refusal.reason)]);
    json_.field("attempts", refusal.attempts);
    if (!refusal.asset) json_.field("count", refusal.count);
    write_link("anchor", refusal.anchor, refusal.population);
    if (refusal.cluster) json_.field("cluster", *refusal.cluster);
  }

  void write_relations(const Placement& placement) {
    if (placement.along) json_.field("along", *placement.along);
    if (placement.lane) json_.field("lane", *placement.lane);
    write_link("anchor", placement.anchor, placement.population);
    if (placement.cluster) json_.field("cluster", *placement.cluster);
    write_link("supported_by", placement.supported_by, placement.population);
    if (placement.socket) {
      const auto [pool, asset] =
          scene::asset_index(scene_, frame_.placements[placement.supported_by.value - 1]);
      json_.field("socket", loaded_.assets[pool][asset].fittings.sockets[*placement.socket].name);
    }
    if (const scene::Group* group = scene::group_of(scene_, placement)) {
      const scene::Pool& pool = scene_.pools[scene_.populations[placement.population].pool];
      json_.field("group", pool.assets[placement.asset].name);
      json_.field("member", group->members[placement.group->member].name);
      json_.key("group_origin")
          .list(placement.group->origin)
          .field("group_yaw", placement.group->yaw);
    }
  }

  void write_link(std::string_view key, Link link, std::uint32_t population) {
    if (link.kind == Link::Kind::placement) json_.field(key, link.value);
    if (link.kind == Link::Kind::part)
      json_.field(key, loaded_.part_anchors[population][link.value].name);
  }

  const scene::LoadedScene& loaded_;
  const scene::Description& scene_;
  const Arrangement& frame_;
  std::vector<scene::WornLabel> worn_ = scene::worn_labels(scene_, frame_);
  JsonWriter json_;
};

}  // namespace

std::string write_manifest(const scene::LoadedScene& scene, const Arrangement& frame) {
  return ManifestWriter(scene, frame).write();
}

}  // namespace populace::formats
