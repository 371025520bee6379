#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "assets/gltf_document.hpp"

namespace populace::gltf {

/// Elements in memory whose range has been checked. Each is read when it is asked for, so that
/// many primitives can share a large accessor at no cost.
struct Accessor {
  std::size_t count = 0;
  std::size_t width = 0;  ///< Components in an element.
  int component_type = TINYGLTF_COMPONENT_TYPE_FLOAT;
  bool normalized = false;
  const char* data = nullptr;  ///< Null where every element is zero.
  std::size_t stride = 0;
  /// Sparse elements, by rising index.
  std::vector<std::pair<std::size_t, const char*>> replaced;
  /// Holds the bytes behind `data` when no buffer does.
  std::shared_ptr<const std::string> storage;

  /// The first components of an element; those that it lacks are 1.
  template <std::size_t Size>
  [[nodiscard]] std::array<double, Size> get(std::size_t index) const {
    std::array<double, Size> values;
    values.fill(1);
    read(index, values.data(), std::min(Size, width));
    return values;
  }

 private:
  void read(std::size_t index, double* values, std::size_t size) const;
};

/// The accessors of one document, each checked once.
class Accessors {
 public:
  explicit Accessors(Document& document) : document_(document) {}

  const Accessor& at(int index);
  /// Its type and count, with no data.
  [[nodiscard]] Accessor describe(int index) const;
  /// Refuses an accessor, named `use` in the message, that has narrower or fewer elements.
  void require(const Accessor& accessor, std::string_view use, std::size_t width,
               std::size_t count) const;

 private:
  Accessor place(int index, Accessor accessor, int view, std::size_t offset);
  void add_sparse(int index, Accessor& accessor);

  Document& document_;
  std::map<int, Accessor> accessors_;
  std::uint64_t sparse_elements_ = 0;
};

}  // namespace populace::gltf
