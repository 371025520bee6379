#include "assets/gltf_accessor.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include <fmt/core.h>

#include "assets/limits.hpp"
#include "core/text.hpp"

namespace populace::gltf {
namespace {

template <typename Component>
void read_components(const char* element, bool normalized, double* values, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    Component component;
    std::memcpy(&component, element + i * sizeof component, sizeof component);
    values[i] = static_cast<double>(component);
    if (std::is_integral_v<Component> && normalized) {
      values[i] = std::max(values[i] / std::numeric_limits<Component>::max(), -1.0);
    }
  }
}

auto* reader_for(int component_type) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return read_components<std::int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return read_components<std::uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return read_components<std::int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return read_components<std::uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_INT:
      return read_components<std::int32_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return read_components<std::uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_DOUBLE:
      return read_components<double>;
    default:
      return read_components<float>;
  }
}

}  // namespace

void Accessor::read(std::size_t index, double* values, std::size_t size) const {
  const char* element = data == nullptr ? nullptr : data + index * stride;
  const auto sparse =
      std::ranges::lower_bound(replaced, index, {}, [](const auto& entry) { return entry.first; });
  if (sparse != replaced.end() && sparse->first == index) element = sparse->second;
  if (element == nullptr) {
    std::fill_n(values, size, 0.0);
  } else {
    reader_for(component_type)(element, normalized, values, size);
  }
}

Accessor Accessors::describe(int index) const {
  const tinygltf::Accessor& stated = document_.at(document_.model.accessors, index, "accessor");
  Accessor accessor;
  accessor.count = stated.count;
  accessor.width = tinygltf::GetNumComponentsInType(stated.type);
  accessor.component_type = stated.componentType;
  accessor.normalized = stated.normalized;
  if (accessor.count > 3 * most_triangles) {
    document_.source.fail(
        fmt::format("accessor {} has more elements than the limit of {} triangles "
                    "can use",
                    index, with_commas(most_triangles)));
  }
  return accessor;
}

Accessor Accessors::place(int index, Accessor accessor, int view, std::size_t offset) {
  const int component_size = tinygltf::GetComponentSizeInBytes(accessor.component_type);
  if (component_size < 0) {
    document_.source.fail(fmt::format("accessor {} has the unknown component type {}", index,
                                      accessor.component_type));
  }
  const std::string_view bytes = document_.view(view);
  const std::size_t size = accessor.width * component_size;
  const std::size_t stride = document_.model.bufferViews[view].byteStride;
  accessor.stride = stride == 0 ? size : stride;
  if (accessor.count == 0) return accessor;
  if (accessor.stride < size ||
      offset + (accessor.count - 1) * accessor.stride + size > bytes.size()) {
    document_.source.fail(fmt::format("accessor {} does not fit in buffer view {}", index, view));
  }
  accessor.data = bytes.data() + offset;
  return accessor;
}

void Accessors::add_sparse(int index, Accessor& accessor) {
  const auto& sparse = document_.model.accessors[index].sparse;
  sparse_elements_ += sparse.count;
  if (sparse_elements_ > most_sparse_elements) {
    document_.source.fail(
        fmt::format("the accessors in use are above the limit of {} sparse elements",
                    with_commas(most_sparse_elements)));
  }
  Accessor values = accessor;
  values.count = sparse.count;
  values = place(index, values, sparse.values.bufferView, sparse.values.byteOffset);
  Accessor indices;
  indices.count = sparse.count;
  indices.width = 1;
  indices.component_type = sparse.indices.componentType;
  indices = place(index, indices, sparse.indices.bufferView, sparse.indices.byteOffset);

  double previous = -1;
  for (std::size_t i = 0; i < indices.count; ++i) {
    const double element = indices.get<1>(i)[0];
    if (!(element >= previous + 1 && element < static_cast<double>(accessor.count))) {
      document_.source.fail(
          fmt::format("accessor {} has the sparse index {}; these must rise, and "
                      "stay below {}",
                      index, element, accessor.count));
    }
    accessor.replaced.emplace_back(element, values.data + i * values.stride);
    previous = element;
  }
}

const Accessor& Accessors::at(int index) {
  if (const auto found = accessors_.find(index); found != accessors_.end()) return found->second;
  Accessor accessor = describe(index);
  const tinygltf::Accessor& stated = document_.model.accessors[index];
  if (stated.bufferView >= 0)
    accessor = place(index, accessor, stated.bufferView, stated.byteOffset);
  if (stated.sparse.isSparse) add_sparse(index, accessor);
  return accessors_[index] = std::move(accessor);
}

void Accessors::require(const Accessor& accessor, std::string_view use, std::size_t width,
                        std::size_t count) const {
  if (accessor.width >= width && accessor.count >= count) return;
  document_.source.fail(
      fmt::format("{} needs {} elements of {} numbers, but its accessor has {} of {}", use, count,
                  width, accessor.count, accessor.width));
}

}  // namespace populace::gltf
