#include "io/gltf/storage.hpp"

#include <meshoptimizer.h>

#include "base/require.hpp"
#include "io/gltf/uri.hpp"

namespace raygauge::gltf {
namespace {

void applyMeshoptFilter(const std::string& filter, std::string& bytes, size_t count, size_t stride) {
    if (filter == "OCTAHEDRAL") {
        require(stride == 4 || stride == 8, "the octahedral filter needs a byteStride of 4 or 8");
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION") {
        require(stride == 8, "the quaternion filter needs a byteStride of 8");
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    }
}

std::string decodeMeshopt(const Property& meshopt, std::string_view compressed) {
    constexpr size_t bestRatio = 64;  // at best, meshopt stores sixteen equal bytes in two bits
    const size_t count = meshopt["count"].integer();
    const size_t stride = meshopt["byteStride"].integer();
    const std::string mode = meshopt["mode"].text();
    const bool attributes = mode == "ATTRIBUTES";
    require(count > 0 && count * stride <= bestRatio * compressed.size(), "{} compressed bytes cannot hold {} elements",
            compressed.size(), count);
    require(attributes ? stride > 0 && stride % 4 == 0 : stride == 2 || stride == 4,
            "the mode {} cannot have a byteStride of {}", mode, stride);
    require(mode != "TRIANGLES" || count % 3 == 0, "{} indices do not make whole triangles", count);

    auto* decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    std::string bytes(count * stride, '\0');
    const auto* source = reinterpret_cast<const unsigned char*>(compressed.data());
    require(decode(bytes.data(), count, stride, source, compressed.size()) == 0, "the meshopt data is damaged");
    if (attributes) applyMeshoptFilter(meshopt["filter"].text(), bytes, count, stride);
    return bytes;
}

}  // namespace

Storage::Storage(const Document& document, std::optional<std::string_view> binaryChunk, std::filesystem::path folder)
    : document_(&document),
      binaryChunk_(binaryChunk),
      folder_(std::move(folder)),
      buffers_(document.buffers.size()),
      decompressedViews_(document.model.bufferViews.size()) {}

std::string_view Storage::view(size_t index) {
    const std::scoped_lock lock(mutex_);
    return within(Element{"bufferViews", index}, [&]() -> std::string_view {
        const tinygltf::BufferView& source = model().bufferViews[index];
        const Property meshopt(source.extensions, "EXT_meshopt_compression");
        if (!meshopt) return slice(static_cast<size_t>(source.buffer), source.byteOffset, source.byteLength);
        std::optional<std::string>& bytes = decompressedViews_[index];
        if (!bytes) {
            bytes = decodeMeshopt(meshopt, slice(meshopt["buffer"].integer(), meshopt["byteOffset"].integer(),
                                                 meshopt["byteLength"].integer()));
        }
        return *bytes;
    });
}

std::optional<std::string> Storage::image(size_t index) {
    const std::scoped_lock lock(mutex_);
    const ImageSource& source = document_->images[index];
    if (source.bufferView) return std::string(view(*source.bufferView));
    require(!source.uri.empty(), "there is neither a uri nor a bufferView");
    return fetch(source.uri);
}

std::optional<std::string> Storage::fetch(const std::string& uri) {
    if (isDataUri(uri)) return decodeDataUri(uri);
    const auto file = findUri(finder_, folder_, uri);
    if (!file) return std::nullopt;
    return within(percentDecoded(uri), [&] { return readFile(*file); });
}

std::string_view Storage::buffer(size_t index) {
    const BufferSource& source = document_->buffers[index];
    std::optional<std::string_view> bytes = index == 0 ? binaryChunk_ : std::nullopt;
    if (source.uri) {
        if (!buffers_[index]) buffers_[index] = fetch(*source.uri);
        if (!buffers_[index]) refuse("the file {} is missing", percentDecoded(*source.uri));
        bytes = buffers_[index];
    }
    if (!bytes) refuse("there is no uri, and no binary chunk for it");
    if (bytes->size() < source.byteLength) {
        refuse("{} is cut short: {} bytes of {}",
               source.uri && !isDataUri(*source.uri) ? percentDecoded(*source.uri) : "the data", bytes->size(),
               source.byteLength);
    }
    return bytes->substr(0, source.byteLength);
}

std::string_view Storage::slice(size_t bufferIndex, size_t offset, size_t length) {
    const std::string_view bytes = within(Element{"buffers", bufferIndex}, [&] { return buffer(bufferIndex); });
    require(offset <= bytes.size() && length <= bytes.size() - offset,
            "{} bytes at offset {} do not fit in the {} of buffers[{}]", length, offset, bytes.size(), bufferIndex);
    return bytes.substr(offset, length);
}

}  // namespace raygauge::gltf
