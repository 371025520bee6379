#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "core/json_writer.hpp"
#include "stage/drawable.hpp"
#include "studio/routes.hpp"

namespace populace::studio {

/// A drawable as the page takes it: see page/shared/models.ts. Ids follow from content.
struct PackedModel {
  std::string id;
  std::string surfaces;  ///< JSON, whose spans point into `bytes`.
  std::string bytes;
  std::map<std::string, std::shared_ptr<const EncodedImage>> images;
};

/// Joints and weights are left out, so the drawable must be posed. Z is up.
PackedModel pack(const stage::Drawable& drawable);

/// A reply with models and images, less those that the page has already. It is the length of a
/// JSON head, in four bytes, then that head, then the bytes that it points into.
class Bundle {
 public:
  /// The request's "known" lists the ids that the page has.
  explicit Bundle(const Field& request);

  /// These return the id.
  std::string add(const PackedModel& model);
  std::string add_image(std::string_view file);
  /// `content` is JSON, which names models by their ids.
  Reply finish(std::string_view content);

 private:
  std::size_t append(std::string_view bytes);
  void add_image(const std::string& id, std::string_view file);

  std::set<std::string> known_;
  JsonWriter models_;
  JsonWriter images_;
  std::string bytes_;
};

}  // namespace populace::studio
