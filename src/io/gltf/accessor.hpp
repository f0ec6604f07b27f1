#pragma once

#include <glm/mat4x4.hpp>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "io/gltf/storage.hpp"

namespace raygauge::gltf {

/// Which of an accessor's elements to read: these, in ascending order, or else all of them.
using Selection = std::optional<std::span<const uint32_t>>;

/// A typed array whose elements are known to lie inside their bytes.
struct Accessor {
    struct Sparse {
        std::vector<uint32_t> indices;
        std::string_view values;
    };

    size_t count = 0;
    size_t width = 1;  ///< Components an element.
    int componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
    bool normalized = false;
    std::string_view bytes;  ///< Empty for all zeros.
    size_t stride = 0;
    Sparse sparse;

    /// Converts to scalars, glm vectors or matrices. Components that the accessor lacks keep the value of `fill`.
    template <typename Value>
    [[nodiscard]] std::vector<Value> read(const Selection& selection = {}, const Value& fill = Value(0)) const {
        using Scalar =
            std::conditional_t<std::is_same_v<Value, uint32_t> || std::is_same_v<Value, glm::uvec4>, uint32_t, float>;
        constexpr size_t scalarSize = sizeof(Scalar);
        std::vector<Value> values(selection ? selection->size() : count, fill);
        copyTo(reinterpret_cast<Scalar*>(values.data()), sizeof(Value) / scalarSize, selection);
        return values;
    }

    /// Every component of every element.
    [[nodiscard]] std::vector<float> readFlat() const;

    /// Throws InputError unless an element has from `fewest` to `most` components.
    [[nodiscard]] const Accessor& withWidth(size_t fewest, size_t most) const {
        requireWidth(fewest, most);
        return *this;
    }
    [[nodiscard]] const Accessor& withWidth(size_t exactly) const { return withWidth(exactly, exactly); }

private:
    void requireWidth(size_t fewest, size_t most) const;
    void copyTo(float* out, size_t outWidth, const Selection& selection) const;
    void copyTo(uint32_t* out, size_t outWidth, const Selection& selection) const;
};

/// `count` is the number of elements that it must have, where another accessor has settled that.
[[nodiscard]] Accessor openAccessor(Storage& storage, size_t index, std::optional<size_t> count = {});

}  // namespace raygauge::gltf
