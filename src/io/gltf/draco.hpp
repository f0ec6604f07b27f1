#pragma once

#include <map>

#include "io/gltf/accessor.hpp"

namespace raygauge::gltf {

/// A primitive's KHR_draco_mesh_compression data, decoded.
struct DracoMesh {
    struct Attribute {
        std::string bytes;
        Accessor layout;  ///< Without `bytes`.
    };

    std::vector<uint32_t> indices;
    std::map<std::string, Attribute> attributes;
};

[[nodiscard]] DracoMesh decodeDraco(Storage& storage, const Property& extension, uint64_t declaredTriangles);

}  // namespace raygauge::gltf
