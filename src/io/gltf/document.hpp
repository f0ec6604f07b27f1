#pragma once

#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/gltf/tinygltf.hpp"
#include "raygauge/error.hpp"
#include "raygauge/light.hpp"

namespace raygauge::gltf {

struct BufferSource {
    std::optional<std::string> uri;  ///< None for a .glb file's own chunk.
    size_t byteLength = 0;
};

struct ImageSource {
    std::string uri;
    std::optional<size_t> bufferView;
};

/// A glTF description in which every reference is in range and every list has its proper length.
struct Document {
    tinygltf::Model model;  ///< Without buffers and images.
    std::vector<BufferSource> buffers;
    std::vector<ImageSource> images;
    Falloff falloff;
    std::vector<std::string> ignoredExtensions;
};

[[nodiscard]] Document readDocument(std::string_view json, const Warn& warn);

/// A value inside an extension, or the absence of one.
class Property {
public:
    /// Absent unless the element carries this extension.
    Property(const tinygltf::ExtensionMap& extensions, const std::string& name) {
        if (const auto found = extensions.find(name); found != extensions.end()) value_ = &found->second;
    }

    explicit operator bool() const { return value_ != nullptr; }

    Property operator[](const std::string& key) const {
        return Property(value_ != nullptr && value_->Has(key) ? &value_->Get(key) : nullptr);
    }

    [[nodiscard]] bool flag(bool fallback) const { return value_ != nullptr ? value_->Get<bool>() : fallback; }

    [[nodiscard]] size_t integer(size_t fallback = 0) const {
        return value_ != nullptr ? static_cast<size_t>(value_->GetNumberAsInt()) : fallback;
    }

    [[nodiscard]] float number(float fallback) const {
        return value_ != nullptr ? static_cast<float>(value_->GetNumberAsDouble()) : fallback;
    }

    template <glm::length_t Size>
    [[nodiscard]] glm::vec<Size, float> vector(glm::vec<Size, float> fallback) const {
        for (int i = 0; value_ != nullptr && i < Size; ++i) fallback[i] = Property(&value_->Get(i)).number(0);
        return fallback;
    }

    [[nodiscard]] std::string text() const { return value_ != nullptr ? value_->Get<std::string>() : ""; }

    [[nodiscard]] std::vector<std::string> keys() const {
        return value_ != nullptr ? value_->Keys() : std::vector<std::string>();
    }

private:
    explicit Property(const tinygltf::Value* value) : value_(value) {}

    const tinygltf::Value* value_ = nullptr;
};

}  // namespace raygauge::gltf
