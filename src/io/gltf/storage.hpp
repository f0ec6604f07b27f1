#pragma once

#include <filesystem>
#include <mutex>

#include "io/disk.hpp"
#include "io/gltf/document.hpp"

namespace raygauge::gltf {

/// The bytes behind a document, read and decompressed on first use. Threads may share it.
class Storage {
public:
    /// The document and the .glb file's binary chunk must outlive it.
    Storage(const Document& document, std::optional<std::string_view> binaryChunk, std::filesystem::path folder);

    [[nodiscard]] const tinygltf::Model& model() const { return document_->model; }

    /// A buffer view's bytes, which last as long as the storage.
    [[nodiscard]] std::string_view view(size_t index);

    /// An image file's bytes, or none if the file is missing.
    [[nodiscard]] std::optional<std::string> image(size_t index);

private:
    [[nodiscard]] std::optional<std::string> fetch(const std::string& uri);
    [[nodiscard]] std::string_view buffer(size_t index);
    [[nodiscard]] std::string_view slice(size_t bufferIndex, size_t offset, size_t length);

    const Document* document_;
    std::optional<std::string_view> binaryChunk_;
    std::filesystem::path folder_;
    std::recursive_mutex mutex_;
    FileFinder finder_;
    std::vector<std::optional<std::string>> buffers_;
    std::vector<std::optional<std::string>> decompressedViews_;
};

}  // namespace raygauge::gltf
