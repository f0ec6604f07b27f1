#pragma once

#include "io/gltf/container.hpp"

namespace raygauge::gltf {

/// Holds a description to the schema, and drops what the schema does not mention. tinygltf takes a value of the wrong
/// type for an absent one, follows no reference and names no element; after this, all that it returns can be trusted.
void conform(Json& root);

}  // namespace raygauge::gltf
