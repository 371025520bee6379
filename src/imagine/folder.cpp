#include "imagine/folder.hpp"

#include <cerrno>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include "core/field.hpp"
#include "core/format_version.hpp"
#include "core/hash.hpp"
#include "core/json_writer.hpp"
#include "core/pending_file.hpp"
#include "imagine/reply.hpp"

namespace populace::imagine {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view record_format = "populace.image";
constexpr unsigned record_version = 1;

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

fs::path record_path(const fs::path& folder, const Request& request) {
  return folder / (stem_of(request) + ".json");
}

/// All that decides what the server draws.
void write_settings(JsonWriter& json, const Sampling& sampling, const Request& request) {
  json.field("seed", request.seed).field("prompt", request.prompt);
  json.field("api", name_of(sampling.api)).key("model");
  sampling.model.empty() ? json.raw("null") : json.value(sampling.model);
  json.field("width", sampling.width).field("height", sampling.height);
  json.field("steps", sampling.steps).field("guidance", sampling.guidance);
}

std::string record_of(const Sampling& sampling, const Request& request, const std::string& name,
                      const Image& image) {
  const Subject& subject = request.subject;
  JsonWriter json;
  json.begin_object(JsonWriter::Layout::rows);
  json.field("format", record_format).field("version", record_version);
  json.field("file", name).field("sha256", sha256(image.bytes));
  json.field("run", request.run).field("index", request.index);
  write_settings(json, sampling, request);
  json.field("condition", subject.text).key("traits").begin_object();
  for (const Trait& trait : subject.traits) json.field(trait.axis, trait.value);
  json.end();
  if (subject.condition_seed) json.field("condition_seed", *subject.condition_seed);
  if (subject.person_seed) json.field("person_seed", *subject.person_seed);
  if (subject.placement) json.field("placement", *subject.placement);
  return json.end().take() + "\n";
}

Document load_record(const fs::path& path) {
  Document record = load_document(path);
  const Field root(record);
  const auto format = root.is(Node::Kind::map) ? root.find("format") : std::nullopt;
  if (!format || format->node().text != record_format) {
    root.fail("this is not the record of an image; move it away, or use another folder");
  }
  check_version(root, record_version);
  return record;
}

void check_settings(const Field& record, const Sampling& sampling, const Request& request) {
  JsonWriter json;
  write_settings(json.begin_object(), sampling, request);
  const Document wanted = parse_document(json.end().take(), "settings", Syntax::json);
  for (const Field& setting : Field(wanted).members()) {
    const Field recorded = record.get(setting.key());
    if (recorded.is(setting.node().kind) && recorded.node().text == setting.node().text) continue;
    recorded.fail(fmt::format(
        "this image was made with {}, not {}; use the same settings again, or another folder",
        recorded.shown(), setting.shown()));
  }
}

/// Whether `bytes` are what a copy that was broken off leaves of an image.
bool is_remnant(const std::string& bytes, const Sampling& sampling) {
  try {
    check_image(bytes, sampling);
    return false;
  } catch (const DamagedImage&) {
    return true;
  } catch (const Failure&) {
    return bytes.empty();
  }
}

std::string find_image(const fs::path& folder, const Sampling& sampling, const Request& request,
                       Warnings& warnings) {
  std::optional<Document> record;
  const fs::path beside = record_path(folder, request);
  if (is_there(beside)) record = load_record(beside);
  for (const std::string_view extension : image_extensions) {
    std::string name = stem_of(request).append(extension);
    const Location where{(folder / name).string()};
    if (!is_there(where.file)) continue;
    if (!record) {
      throw InputError(where, "this image has no record; move it away, or use another folder");
    }
    check_settings(Field(*record), sampling, request);
    const std::string bytes = read_file(where.file, largest_reply(sampling));
    if (sha256(bytes) == Field(*record).get("sha256").text()) return name;
    if (is_remnant(bytes, sampling)) {
      warnings.push_back(where.prefix("this image is damaged, and counts as missing"));
      continue;
    }
    warnings.push_back(where.prefix("this image was edited, and is kept; delete it for a new one"));
    return name;
  }
  return {};
}

void write_durably(const fs::path& path, std::string_view bytes) {
  PendingFile file(path);
  file.append(bytes);
  file.synchronize();
  file.finish();
}

}  // namespace

std::string stem_of(const Request& request) {
  return fmt::format("{:06}_{:02}", request.run, request.index);
}

std::vector<std::string> find_finished(const fs::path& folder, const Plan& plan,
                                       Warnings& warnings) {
  std::vector<std::string> names;
  names.reserve(plan.requests.size());
  for (const Request& request : plan.requests) {
    names.push_back(find_image(folder, plan.sampling, request, warnings));
  }
  return names;
}

std::optional<std::uint64_t> first_seed_in(const fs::path& folder, std::uint64_t runs,
                                           std::uint64_t batch_size) {
  if (!is_there(folder)) return std::nullopt;
  for (std::uint64_t image = 0; image < std::min(runs * batch_size, most_images); ++image) {
    Request request;
    request.run = image / batch_size;
    request.index = image % batch_size;
    const fs::path path = record_path(folder, request);
    if (!is_there(path)) continue;
    const Document record = load_record(path);
    const std::uint64_t seed = Field(record).get("seed").whole(0, largest_seed);
    return seed - std::min(seed, image);
  }
  return std::nullopt;
}

FolderWriter::FolderWriter(fs::path folder)
    : folder_(std::move(folder)), is_new_(!is_there(folder_)) {
  make_folder(folder_);
  lock_.reset(open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // A file system without locks is no reason to stop.
  if (flock(lock_.number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw RunError(folder_.string() + ": images are already being fetched into this folder");
  }
  if (access(folder_.c_str(), W_OK) != 0) {
    throw RunError(folder_.string() + ": cannot write in this folder");
  }
}

FolderWriter::~FolderWriter() {
  if (is_new_) rmdir(folder_.c_str());
}

std::string FolderWriter::save(const Sampling& sampling, const Request& request,
                               const Image& image) const {
  std::string name = stem_of(request).append(image.extension);
  write_durably(record_path(folder_, request), record_of(sampling, request, name, image));
  write_durably(folder_ / name, image.bytes);
  return name;
}

}  // namespace populace::imagine
