#include "bodies/repertoire.hpp"

#include <fmt/core.h>

#include "bodies/makehuman_body.hpp"
#include "bodies/mannequin.hpp"
#include "bodies/motion.hpp"
#include "core/confinement.hpp"
#include "core/named_files.hpp"
#include "core/text.hpp"

namespace populace::bodies {
namespace {

namespace fs = std::filesystem;
using makehuman::Kind;

bool is_pattern(std::string_view name) { return name.find_first_of("*?") != std::string::npos; }

bool is_built_in(std::string_view name) {
  return name == rest_pose || std::ranges::count(pose_names, name) > 0;
}

/// The names of the files that the last part of `path` matches, sorted.
std::vector<std::string> matching_files(const fs::path& path) {
  require_readable(path);
  const std::string pattern = path.filename().string();
  std::error_code error;
  if (!is_pattern(pattern) || fs::exists(path, error)) return {pattern};
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename().string();
    const std::string lower = ascii_lower(name);
    if (lower.ends_with(".bvh") && !name.starts_with('.') &&
        matches_pattern(ascii_lower(pattern), lower)) {
      names.push_back(name);
    }
  }
  if (names.empty()) {
    throw InputError(fmt::format("no BVH file in {} matches {}; check the folder and the pattern",
                                 quote(folder.string()), quote(pattern)));
  }
  std::ranges::sort(names);
  return names;
}

/// MPFB's poses go by their folder and stem, or by the stem alone.
std::vector<const makehuman::Entry*> matching_rig_poses(const std::string& pattern,
                                                        const PoseSources& sources) {
  std::vector<const makehuman::Entry*> found;
  const bool has_folder = pattern.find('/') != std::string::npos;
  for (const makehuman::Entry& entry : sources.library->entries(Kind::rig_poses)) {
    if (has_folder ? matches_pattern(pattern, entry.name) : entry.name.ends_with('/' + pattern)) {
      found.push_back(&entry);
    }
  }
  if (has_folder || found.empty()) return found;
  return {std::ranges::max(found, {}, [&](const makehuman::Entry* entry) {
    return std::pair(entry->name == fmt::format("{}_fk/{}", sources.rig, pattern),
                     entry->name.ends_with("_fk/" + pattern));
  })};
}

[[noreturn]] void fail_unknown(const std::string& name, const makehuman::Library& library) {
  std::vector<std::string_view> known(pose_names.begin(), pose_names.end());
  known.push_back(rest_pose);
  for (const Kind kind : {Kind::poses, Kind::rig_poses}) {
    for (const makehuman::Entry& entry : library.entries(kind)) known.emplace_back(entry.name);
  }
  throw InputError(fmt::format(
      "{} {}; {}{}", is_pattern(name) ? "no pose matches" : "there is no pose", quote(name),
      suggest(name, known), library.roots().empty() ? " (a library's poses need --assets)" : ""));
}

}  // namespace

void Repertoire::add(const PoseRule& rule, const PoseSources& sources, Inputs& inputs) {
  std::vector<std::string> names =
      rule.is_clip ? load_clips(rule, sources, inputs) : load_poses(rule, sources);
  for (std::string& name : names) {
    add_choice(std::move(name), rule.weight / static_cast<double>(names.size()), rule);
  }
}

std::vector<std::string> Repertoire::load_clips(const PoseRule& rule, const PoseSources& sources,
                                                Inputs& inputs) {
  const fs::path written(rule.name);
  std::vector<std::string> names;
  for (const std::string& file : matching_files(sources.folder / written)) {
    const fs::path path = (sources.folder / written.parent_path() / file).lexically_normal();
    // The name goes into manifests, which hold no absolute path.
    std::string name = written.is_absolute() ? file : (written.parent_path() / file).string();
    if (!ascii_lower(name).ends_with(".bvh")) name += ".bvh";
    Loaded& loaded = motions_[name];
    if (!loaded.motion) {
      require_file(path);
      const std::string text = inputs.read(path, largest_bvh_file);
      loaded = {path, rule.hints,
                std::make_shared<const Motion>(Motion{Clip::from_bvh(text, path, rule.hints)})};
    } else if (loaded.path != path) {
      throw InputError(
          fmt::format("another clip is named {} too; use relative paths", quote(name)));
    } else if (loaded.hints != rule.hints) {
      throw InputError(quote(name) + " has other 'up' or 'joints' above; make them the same");
    }
    names.push_back(std::move(name));
  }
  return names;
}

std::vector<std::string> Repertoire::load_poses(const PoseRule& rule, const PoseSources& sources) {
  if (is_built_in(rule.name)) return {rule.name};
  std::vector<std::string> names;
  for (const std::string_view name : pose_names) {
    if (matches_pattern(rule.name, name)) names.emplace_back(name);
  }
  const auto load = [&](const makehuman::Entry& entry, const auto& read) {
    names.push_back(entry.name);
    std::shared_ptr<const Motion>& motion = motions_[entry.name].motion;
    if (!motion) motion = std::make_shared<const Motion>(read(entry.path));
  };
  for (const makehuman::Entry& entry : sources.library->entries(Kind::poses)) {
    if (!matches_pattern(rule.name, entry.name) || is_built_in(entry.name)) continue;
    load(entry, [](const fs::path& path) {
      Clip clip = Clip::from_bvh(read_file(path, largest_bvh_file), path, {});
      const bool is_still = clip.last_frame() == 0;
      return Motion{std::move(clip), is_still};
    });
  }
  for (const makehuman::Entry* entry : matching_rig_poses(rule.name, sources)) {
    load(*entry,
         [&](const fs::path& path) { return read_rig_pose(path, BodyMaker(sources.library)); });
  }
  if (names.empty()) fail_unknown(rule.name, *sources.library);
  return names;
}

void Repertoire::add_choice(std::string name, double weight, const PoseRule& rule) {
  Choice choice{std::move(name), (choices_.empty() ? 0 : choices_.back().sum) + weight};
  if (const Motion* motion = find(choice.name)) {
    const Clip& clip = motion->clip;
    const double end = clip.moment_of(clip.last_frame());
    const auto [from, to] = rule.moments.value_or(std::array{0.0, end});
    if (from > end + clip.frame_time()) {
      throw InputError(fmt::format("{} lasts {:.3f} s, so it has no moment {}; give one in seconds",
                                   quote(choice.name), end, from));
    }
    choice.first_frame = clip.frame_at(from);
    choice.last_frame = clip.frame_at(to);
  }
  if (weight > 0) choices_.push_back(std::move(choice));
}

DrawnPose Repertoire::draw(Random random) const {
  if (choices_.empty()) return {pose_names.front()};
  const double mark = random.unit() * choices_.back().sum;
  const Choice& choice =
      *std::ranges::upper_bound(choices_.begin(), choices_.end() - 1, mark, {}, &Choice::sum);
  const Motion* motion = find(choice.name);
  if (motion == nullptr || motion->clip.last_frame() == 0) return {choice.name};
  const std::size_t step = random.below(choice.last_frame - choice.first_frame + 1);
  return {choice.name, motion->clip.moment_of(choice.first_frame + step)};
}

bool Repertoire::offers(const DrawnPose& pose) const {
  const Motion* motion = find(pose.name);
  const bool moves = motion != nullptr && motion->clip.last_frame() > 0;
  if (moves != pose.moment.has_value()) return false;
  return std::ranges::any_of(choices_, [&](const Choice& choice) {
    return choice.name == pose.name &&
           (!moves || (pose.moment >= motion->clip.moment_of(choice.first_frame) &&
                       pose.moment <= motion->clip.moment_of(choice.last_frame)));
  });
}

bool Repertoire::knows(std::string_view name) const {
  return is_built_in(name) || motions_.contains(name);
}

bool Repertoire::has_clips() const {
  return std::ranges::any_of(
      motions_, [](const auto& entry) { return entry.second.motion->clip.last_frame() > 0; });
}

const Motion* Repertoire::find(std::string_view name) const {
  const auto found = motions_.find(name);
  return found == motions_.end() ? nullptr : found->second.motion.get();
}

}  // namespace populace::bodies
