#include "io/gltf/draco.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "base/require.hpp"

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

/// Draco sets aside memory for whatever counts its header claims, before it looks for their data.
void requireCountsWithin(draco::DecoderBuffer buffer, uint64_t mostTriangles) {
    draco::DracoHeader header{};
    require(draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok(), "the Draco data is damaged");
    require(header.version_major == 2 && header.version_minor == 2,
            "the Draco data is of version {}.{}; glTF takes 2.2", header.version_major, header.version_minor);
    draco::GeometryMetadata metadata;
    const bool edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    uint8_t traversal = 0;
    uint32_t vertices = 0;
    uint32_t triangles = 0;
    require(((header.flags & METADATA_FLAG_MASK) == 0 ||
             draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) &&
                (!edgebreaker || buffer.Decode(&traversal)) && draco::DecodeVarint(&triangles, &buffer) &&
                draco::DecodeVarint(&vertices, &buffer),
            "the Draco data is damaged");
    if (edgebreaker) std::swap(triangles, vertices);
    require(triangles <= mostTriangles && vertices <= 3 * mostTriangles,
            "the Draco data claims {} triangles and {} vertices, far beyond its accessors' counts", triangles,
            vertices);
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

DracoMesh decodeDraco(Storage& storage, const Property& extension, uint64_t declaredTriangles) {
    constexpr uint64_t slack = 100'000;  // exporters' counts differ a little from the encoder's
    const std::string_view compressed = storage.view(extension["bufferView"].integer());
    draco::DecoderBuffer buffer;
    buffer.Init(compressed.data(), compressed.size());
    requireCountsWithin(buffer, declaredTriangles + slack);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    require(decoded.ok(), "the Draco data is damaged: {}", decoded.status().error_msg_string());
    const draco::Mesh& mesh = *decoded.value();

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
