#include "studio/people_files.hpp"

#include <fmt/core.h>

#include "conditions/record.hpp"
#include "core/confinement.hpp"
#include "core/text.hpp"
#include "frame/people_export.hpp"

namespace populace::studio {
namespace {

namespace fs = std::filesystem;

/// The page waits for an export, and cannot stop it.
constexpr std::uint64_t most_exported = 500;

bool is_for_records(const fs::path& path) {
  const std::string extension = ascii_lower(path.extension().string());
  return !is_people_export_path(path) && (extension == ".json" || extension == ".jsonl");
}

void check(const fs::path& path, std::uint64_t count) {
  if (!path.empty()) require_writable(path);
  if (!is_people_export_path(path) && !is_for_records(path)) {
    throw InputError(fmt::format(
        "cannot write {}; end the name in .glb or .usda for a model, in / for a folder with a "
        "model of each person, or in .json or .jsonl for their records",
        quote(path.string())));
  }
  if (count == 0) throw InputError("batch.count: the batch has nobody in it; give 1 or more");
  if (count > most_exported) {
    throw InputError(fmt::format(
        "batch.count: {} people are above the studio's limit of {}; save the preset, and give it "
        "to 'populace people --batch'",
        with_commas(count), most_exported));
  }
}

/// What an export to `path` could replace. Empty for nothing.
std::string danger_at(const fs::path& path) {
  std::error_code error;
  const std::string name = printable(path.string());
  // Writing makes the missing folders, after which "missing/../a.glb" is a.glb.
  const fs::path real = without_links(path);
  if (fs::is_directory(real, error)) {
    return fs::is_empty(real, error) ? "" : name + " holds files already";
  }
  return fs::exists(fs::symlink_status(real, error)) ? name + " exists already" : "";
}

void write_records(const PeopleExportOptions& options, const frame::Troupe& troupe) {
  const PersonSampler& sampler = *troupe.scene().assets.front().front().people;
  std::string lines;
  for (const Call& call : call_people(options, count_people(options))) {
    append_person_json(lines, sampler.draw(call.seed), call.place ? &*call.place : nullptr);
    lines += '\n';
  }
  if (options.path.has_parent_path()) make_folder(options.path.parent_path());
  write_file(options.path, lines);
}

}  // namespace

Reply write_people(const PeopleExportOptions& options, bool may_replace, PeoplePreview& preview) {
  const std::uint64_t count = count_people(options);
  check(options.path, count);

  static std::mutex writing;
  const std::lock_guard one_at_a_time(writing);
  const std::string danger = danger_at(options.path);
  if (!danger.empty() && !may_replace) return error_reply(409, danger);
  Warnings warnings;
  if (is_for_records(options.path)) {
    write_records(options, preview.troupe(options, warnings));
  } else {
    warnings = export_people(options).warnings;
  }
  JsonWriter json;
  json.begin_object().field("count", count).key("warnings").list(warnings);
  return {json.field("path", fs::absolute(options.path).lexically_normal().string()).end().take()};
}

}  // namespace populace::studio
