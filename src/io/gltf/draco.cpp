#include "io/gltf/draco.hpp"

#include <draco/compression/decode.h>

#include "raygauge/limits.hpp"
#include "scene/require.hpp"

namespace raygauge::gltf {
namespace {

int componentTypeOf(draco::DataType type) {
    switch (type) {
        case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
        case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
        case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
        case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
        case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
        case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
        default: refuse("the Draco attribute has a type that glTF lacks");
    }
}

DracoMesh::Attribute unpack(const draco::Mesh& mesh, size_t id) {
    const draco::PointAttribute* source = mesh.GetAttributeByUniqueId(static_cast<uint32_t>(id));
    if (source == nullptr) refuse("the Draco data has no attribute {}", id);
    const Accessor layout{.count = mesh.num_points(),
                          .width = static_cast<size_t>(source->num_components()),
                          .componentType = componentTypeOf(source->data_type()),
                          .stride = static_cast<size_t>(source->byte_stride())};
    require(source->is_mapping_identity() || source->indices_map_size() >= layout.count, "the Draco data is damaged");
    std::string bytes(layout.count * layout.stride, '\0');
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        require(source->mapped_index(point).value() < source->size(), "the Draco data is damaged");
        source->GetMappedValue(point, &bytes[point.value() * layout.stride]);
    }
    return {.bytes = std::move(bytes), .layout = layout};
}

}  // namespace

DracoMesh decodeDraco(Storage& storage, const Property& extension) {
    const std::string_view compressed = storage.view(extension["bufferView"].integer());
    draco::DecoderBuffer buffer;
    buffer.Init(compressed.data(), compressed.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    require(decoded.ok(), "the Draco data is damaged: {}", decoded.status().error_msg_string());
    const draco::Mesh& mesh = *decoded.value();
    requireAtMost(mesh.num_faces(), limits::triangles, "triangles");
    requireAtMost(mesh.num_points(), limits::vertices, "vertices");

    DracoMesh result;
    result.indices.reserve(size_t{3} * mesh.num_faces());
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) result.indices.push_back(corner.value());
    }
    const Property ids = extension["attributes"];
    for (const std::string& name : ids.keys()) {
        result.attributes[name] = within(name, [&] { return unpack(mesh, ids[name].integer()); });
    }
    return result;
}

}  // namespace raygauge::gltf
