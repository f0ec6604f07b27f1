#include "tests/gltf_file/gltf_file.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <webp/encode.h>

#include "io/codecs.hpp"
#include "io/gltf/base64.hpp"
#include "io/gltf/container.hpp"

namespace raygauge::test {
namespace {

const std::vector<float> squarePositions{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};
const std::vector<uint32_t> squareIndices{0, 1, 2, 0, 2, 3};

size_t push(Json& list, Json element) {
    list.push_back(std::move(element));
    return list.size() - 1;
}

Json withBufferLength(const GltfFile& file) {
    Json json = file.json;
    json["buffers"][0].emplace("byteLength", file.binary.size());
    return json;
}

}  // namespace

GltfFile::GltfFile()
    : json(Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})")) {
    attribute("POSITION") = addFloats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
}

GltfFile& GltfFile::set(const std::string& pointer, std::string_view text) {
    json[Json::json_pointer(pointer)] = Json::parse(text);
    return *this;
}

size_t GltfFile::addView(std::string_view bytes) {
    const size_t offset = binary.size();
    binary.append(bytes).resize((offset + bytes.size() + 3) / 4 * 4);
    return push(json["bufferViews"], {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

size_t GltfFile::addAccessor(std::string_view bytes, int componentType, const std::string& type, bool normalized) {
    const std::map<std::string, size_t> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const std::map<int, size_t> sizes{{5120, 1}, {5121, 1}, {5122, 2}, {5123, 2}, {5125, 4}, {5126, 4}};
    const size_t view = addView(bytes);
    return push(json["accessors"], {{"bufferView", view},
                                    {"componentType", componentType},
                                    {"type", type},
                                    {"normalized", normalized},
                                    {"count", bytes.size() / widths.at(type) / sizes.at(componentType)}});
}

size_t GltfFile::addFloats(const std::string& type, const std::vector<float>& numbers) {
    return addAccessor(bytesOf(numbers), 5126, type);
}

size_t GltfFile::addTexture(const Image8& image) {
    const size_t view = addView(encodePng(image));
    const size_t source = push(json["images"], {{"bufferView", view}, {"mimeType", "image/png"}});
    return push(json["textures"], {{"source", source}});
}

void GltfFile::useDracoSquare() {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int uv = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
    for (uint32_t face = 0; face < 2; ++face) {
        const auto corner = [&](uint32_t at) { return &squarePositions[3 * squareIndices[3 * face + at]]; };
        for (const int id : {position, uv}) {
            builder.SetAttributeValuesForFace(id, draco::FaceIndex(face), corner(0), corner(1), corner(2));
        }
    }
    draco::EncoderBuffer buffer;
    if (!draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok())
        throw std::runtime_error("Draco failed");

    const size_t view = addView({buffer.data(), buffer.size()});
    primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", view}, {"attributes", {{"POSITION", position}, {"TEXCOORD_0", uv}}}};
    attribute("POSITION") = push(json["accessors"], {{"componentType", 5126}, {"type", "VEC3"}, {"count", 4}});
    attribute("TEXCOORD_0") = push(json["accessors"], {{"componentType", 5126}, {"type", "VEC2"}, {"count", 4}});
    primitive()["indices"] = push(json["accessors"], {{"componentType", 5123}, {"type", "SCALAR"}, {"count", 6}});
    json["extensionsRequired"].push_back("KHR_draco_mesh_compression");
}

void GltfFile::useMeshoptSquare() {
    std::vector<unsigned char> packed(1024);
    const auto addPacked = [&](size_t size, const char* mode, size_t count, size_t stride) {
        const size_t index = addView(bytesOf(packed).substr(0, size));
        Json& view = json["bufferViews"][index];
        Json source = view;
        source.update({{"mode", mode}, {"count", count}, {"byteStride", stride}});
        view = {{"buffer", 1}, {"byteLength", count * stride}, {"extensions", {{"EXT_meshopt_compression", source}}}};
        return index;
    };
    const size_t vertices = addPacked(
        meshopt_encodeVertexBuffer(packed.data(), packed.size(), squarePositions.data(), 4, 12), "ATTRIBUTES", 4, 12);
    const size_t indices =
        addPacked(meshopt_encodeIndexBuffer(packed.data(), packed.size(), squareIndices.data(), 6), "TRIANGLES", 6, 2);
    attribute("POSITION") =
        push(json["accessors"], {{"bufferView", vertices}, {"componentType", 5126}, {"type", "VEC3"}, {"count", 4}});
    primitive()["indices"] =
        push(json["accessors"], {{"bufferView", indices}, {"componentType", 5123}, {"type", "SCALAR"}, {"count", 6}});
    set("/buffers/1", R"({"byteLength": 48, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    json["extensionsRequired"].push_back("EXT_meshopt_compression");
}

std::string GltfFile::glb() const {
    return gltf::packGlb({.json = withBufferLength(*this).dump(), .binary = binary});
}

std::string GltfFile::gltf(const std::string& bufferUri) const {
    Json complete = withBufferLength(*this);
    complete["buffers"][0]["uri"] =
        bufferUri.empty() ? "data:application/gltf-buffer;base64," + gltf::toBase64(binary) : bufferUri;
    return complete.dump();
}

std::string encodeWebp(const Image8& image) {
    uint8_t* encoded = nullptr;
    const auto width = static_cast<int>(image.width);
    const size_t size =
        WebPEncodeLosslessRGBA(&image.pixels[0].r, width, static_cast<int>(image.height), 4 * width, &encoded);
    std::string bytes(reinterpret_cast<const char*>(encoded), size);
    WebPFree(encoded);
    return bytes;
}

}  // namespace raygauge::test
