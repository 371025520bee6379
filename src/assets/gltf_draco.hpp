#pragma once

#include "assets/gltf_accessor.hpp"

namespace populace::gltf {

/// The attributes, indices among them, that a primitive keeps compressed with Draco.
/// `triangles` is how many its accessors state.
std::map<std::string, Accessor> decode_draco(Document& document, const Accessors& accessors,
                                             const tinygltf::Primitive& primitive,
                                             std::size_t triangles);

}  // namespace populace::gltf
