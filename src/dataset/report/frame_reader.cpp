#include "dataset/report/frame_reader.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/quick_json.hpp"
#include "frame/outputs.hpp"
#include "scene/imaging.hpp"

namespace populace::reporting {
namespace {

using formats::QuickJson;

Reason read_reason(std::string_view name, const QuickJson& where) {
  const auto found = std::ranges::find(reason_names, name);
  if (found == reason_names.end()) where.fail("the name of a reason");
  return static_cast<Reason>(found - reason_names.begin());
}

void read_picks(const QuickJson& record, PersonFacts& person) {
  const auto add = [&](std::string_view subject, const QuickJson& pick) {
    if (!pick.is_null()) person.choices.emplace_back(subject, pick.text());
  };
  add("skin", record["skin"]);
  add("hair", record["bodyparts"]["hair"]);
  for (const QuickJson& entry : record["clothes"].items()) add("clothes", entry["pick"]);
  for (const QuickJson& entry : record.any_items("wear")) add("wear", entry["item"]);
}

PersonFacts read_person(const QuickJson& record) {
  const QuickJson sliders = record["macro"];
  PersonFacts person{
      sliders["age"].number(),
      sliders["gender"].number(),
      sliders["weight"].number(),
      sliders["muscle"].number(),
      sliders["proportions"].number(),
      record["stature"].number(),
      {{"pose", std::string(record["pose"].text())}, {"body", std::string(record["body"].text())}},
      {}};
  const auto shares = sliders["race"].members();
  const auto largest =
      std::ranges::max_element(shares, {}, [](const auto& share) { return share.second.number(); });
  const bool leads = largest != shares.end() && largest->second.number() > 0.5;
  person.choices.emplace_back("race", leads ? largest->first : "mixed");
  read_picks(record, person);
  if (const std::optional<QuickJson> traits = record.find("traits")) {
    for (const auto& [axis, value] : traits->members()) {
      person.traits.emplace_back(axis, value.text());
    }
  }
  return person;
}

}  // namespace

class FrameReader::Reading {
 public:
  Reading(const FrameReader& reader, const std::filesystem::path& file)
      : reader_(reader), scene_(reader.record_.scene), where_{file.string()}, document_(file) {}

  FrameFacts read(std::uint64_t number) {
    const QuickJson root = document_.root(formats::manifest_format);
    Arrangement& frame = facts_.frame;
    frame.frame = number;
    frame.seed = reader_.record_.job.seed;
    if (root["frame"].whole() != number) root["frame"].fail(std::to_string(number));
    if (root["seed"].whole() != frame.seed) root["seed"].fail(std::to_string(frame.seed));

    for (const QuickJson& item : root["populations"].items(scene_.populations.size())) {
      read_tally(item);
    }
    listed_.resize(frame.populations.size());
    const std::vector<QuickJson> placements = root["placements"].items();
    frame.placements.reserve(placements.size());
    for (const QuickJson& item : placements) read_placement(item);
    for (const QuickJson& item : root["refusals"].items()) read_refusal(item);
    check_books();
    for (const QuickJson& item : root.any_items("parts")) count_class(item);
    read_cameras(root);
    if (const std::optional<QuickJson> look = root.find("look")) {
      frame.look.sun.direction = (*look)["sun"]["direction"].numbers<3>();
      frame.look.sun.strength = (*look)["sun"]["strength"].number();
      frame.look.exposure = (*look)["exposure"].number();
    }
    return std::move(facts_);
  }

 private:
  static std::uint32_t index_in(const Names& names, const QuickJson& name) {
    const auto found = names.find(name.text());
    if (found == names.end()) name.fail("a name from the scene");
    return found->second;
  }

  [[nodiscard]] std::uint32_t asset_of(std::uint32_t population, const QuickJson& name) const {
    return index_in(reader_.assets_[scene_.populations[population].pool], name);
  }

  void read_tally(const QuickJson& item) {
    if (index_in(reader_.populations_, item["name"]) != facts_.frame.populations.size()) {
      item["name"].fail("the populations in the scene's order");
    }
    PopulationTally tally{item["requested"].whole(), item["placed"].whole(),
                          item["refused"].whole()};
    for (const auto& [name, count] : item["rejections"].members()) {
      tally.rejections[static_cast<int>(read_reason(name, item["rejections"]))] = count.whole();
    }
    facts_.frame.populations.push_back(tally);
  }

  void count_class(const QuickJson& item) {
    const std::string_view name = item["class"].text();
    auto known = facts_.classes.find(name);
    if (known == facts_.classes.end()) known = facts_.classes.emplace(name, 0).first;
    ++known->second;
  }

  void read_placement(const QuickJson& item) {
    std::vector<Placement>& placements = facts_.frame.placements;
    Placement placement;
    placement.population = index_in(reader_.populations_, item["population"]);
    placement.index = item["index"].whole();
    const std::optional<QuickJson> group = item.find("group");
    placement.asset = asset_of(placement.population, group ? *group : item["asset"]);
    placement.contact = item["contact"].numbers<3>();
    if (placements.empty() || placements.back().population != placement.population ||
        placements.back().index != placement.index) {
      ++listed_[placement.population].placed;
    }
    placements.push_back(std::move(placement));

    count_class(item);
    if (const auto person = item.find("person")) {
      facts_.people.push_back(read_person(*person));
      for (const QuickJson& worn : item.any_items("worn")) count_class(worn);
    }
  }

  void read_refusal(const QuickJson& item) {
    Refusal refusal;
    refusal.population = index_in(reader_.populations_, item["population"]);
    refusal.reason = read_reason(item["reason"].text(), item["reason"]);
    if (const auto asset = item.find("asset")) {
      refusal.asset = asset_of(refusal.population, *asset);
    } else {
      refusal.count = item["count"].whole();
    }
    listed_[refusal.population].refused += refusal.count;
    facts_.frame.refusals.push_back(refusal);
  }

  void check_books() const {
    for (std::size_t i = 0; i < listed_.size(); ++i) {
      const PopulationTally& tally = facts_.frame.populations[i];
      if (tally.placed == listed_[i].placed && tally.refused == listed_[i].refused &&
          tally.requested >= tally.placed && tally.requested - tally.placed == tally.refused) {
        continue;
      }
      throw InputError(
          where_, fmt::format("the books of {} do not balance", quote(scene_.populations[i].name)));
    }
  }

  void read_cameras(const QuickJson& root) {
    for (const QuickJson& item : root.any_items("cameras")) {
      Camera& camera = facts_.frame.cameras.emplace_back();
      camera.index = index_in(reader_.cameras_, item["name"]);
      camera.name = item["name"].text();
    }
    for (const QuickJson& item : root.any_items("camera_refusals")) {
      using Why = CameraRefusal::Reason;
      const std::string& name =
          scene_.imaging->camera_names[index_in(reader_.cameras_, item["name"])];
      const bool is_inside = item["reason"].text() == "inside_geometry";
      facts_.frame.camera_refusals.push_back(
          {name, item["attempts"].count(), is_inside ? Why::inside_geometry : Why::target_unseen});
    }
  }

  const FrameReader& reader_;
  const scene::Description& scene_;
  Location where_;
  formats::QuickJsonFile document_;
  FrameFacts facts_;
  /// By population: the requests that the lists of placements and refusals hold.
  std::vector<PopulationTally> listed_;
};

FrameReader::FrameReader(std::filesystem::path folder, const dataset::RunRecord& record)
    : folder_(std::move(folder)), record_(record) {
  const auto add = [](Names& names, std::string_view name) { names.emplace(name, names.size()); };
  for (const scene::Population& rules : record.scene.populations) add(populations_, rules.name);
  for (const std::string& name : record.scene.imaging->camera_names) add(cameras_, name);
  for (const scene::Pool& pool : record.scene.pools) {
    assets_.emplace_back();
    for (const scene::Asset& asset : pool.assets) add(assets_.back(), asset.name);
  }
}

FrameFacts FrameReader::read(std::uint64_t frame) const {
  return Reading(*this, folder_ / frame::frame_file(Output::manifest, frame)).read(frame);
}

}  // namespace populace::reporting
