#include "io/gltf/accessor.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/require.hpp"

namespace raygauge::gltf {
namespace {

size_t componentSize(int type) {
    return static_cast<size_t>(tinygltf::GetComponentSizeInBytes(static_cast<uint32_t>(type)));
}

template <typename Stored, typename Scalar>
void convert(const Accessor& accessor, Scalar* out, size_t outWidth, const Selection& selection) {
    const auto convertElement = [&](const char* element, Scalar* target) {
        for (size_t i = 0; i < accessor.width; ++i) {
            Stored stored{};
            std::memcpy(&stored, element + i * sizeof stored, sizeof stored);
            target[i] = static_cast<Scalar>(stored);
            if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Scalar>) {
                constexpr auto largest = static_cast<float>(std::numeric_limits<Stored>::max());
                if (accessor.normalized) target[i] = std::max(target[i] / largest, -1.0F);
            }
        }
    };

    const size_t count = selection ? selection->size() : accessor.count;
    for (size_t i = 0; i < count; ++i) {
        if (accessor.bytes.empty()) {
            std::fill_n(out + i * outWidth, accessor.width, Scalar{0});
        } else {
            convertElement(&accessor.bytes[(selection ? (*selection)[i] : i) * accessor.stride], out + i * outWidth);
        }
    }
    for (size_t i = 0; i < accessor.sparse.indices.size(); ++i) {
        size_t target = accessor.sparse.indices[i];
        if (selection) {
            const auto selected = std::ranges::lower_bound(*selection, target);
            if (selected == selection->end() || *selected != target) continue;
            target = static_cast<size_t>(selected - selection->begin());
        }
        convertElement(&accessor.sparse.values[i * accessor.width * sizeof(Stored)], out + target * outWidth);
    }
}

std::string_view elementsIn(Storage& storage, int view, size_t offset, size_t count, size_t stride, size_t size) {
    const std::string_view bytes = storage.view(static_cast<size_t>(view));
    const size_t length = count == 0 ? 0 : (count - 1) * stride + size;
    require(offset <= bytes.size() && length <= bytes.size() - offset,
            "{} elements at offset {} take {} bytes, but bufferViews[{}] has {}", count, offset, length, view,
            bytes.size());
    return bytes.substr(offset, length);
}

Accessor::Sparse openSparse(Storage& storage, const tinygltf::Accessor::Sparse& source, const Accessor& owner) {
    const auto count = static_cast<size_t>(source.count);
    const size_t indexSize = componentSize(source.indices.componentType);
    const size_t valueSize = owner.width * componentSize(owner.componentType);
    const Accessor indices{
        .count = count,
        .componentType = source.indices.componentType,
        .bytes = elementsIn(storage, source.indices.bufferView, source.indices.byteOffset, count, indexSize, indexSize),
        .stride = indexSize};
    Accessor::Sparse sparse{
        .indices = indices.read<uint32_t>(),
        .values = elementsIn(storage, source.values.bufferView, source.values.byteOffset, count, valueSize, valueSize)};
    for (const uint32_t index : sparse.indices) {
        require(index < owner.count, "the index {} is out of range: there are {} elements", index, owner.count);
    }
    return sparse;
}

}  // namespace

std::vector<float> Accessor::readFlat() const {
    std::vector<float> values(count * width);
    copyTo(values.data(), width, {});
    return values;
}

void Accessor::requireWidth(size_t fewest, size_t most) const {
    require(width >= fewest && width <= most, "its accessor has {} components an element, where {} are needed", width,
            most);
}

void Accessor::copyTo(float* out, size_t outWidth, const Selection& selection) const {
    requireWidth(1, outWidth);
    switch (componentType) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: convert<int8_t>(*this, out, outWidth, selection); break;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: convert<uint8_t>(*this, out, outWidth, selection); break;
        case TINYGLTF_COMPONENT_TYPE_SHORT: convert<int16_t>(*this, out, outWidth, selection); break;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: convert<uint16_t>(*this, out, outWidth, selection); break;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: convert<uint32_t>(*this, out, outWidth, selection); break;
        default: convert<float>(*this, out, outWidth, selection); break;
    }
}

void Accessor::copyTo(uint32_t* out, size_t outWidth, const Selection& selection) const {
    requireWidth(outWidth, outWidth);
    switch (componentType) {
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: convert<uint8_t>(*this, out, outWidth, selection); break;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: convert<uint16_t>(*this, out, outWidth, selection); break;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: convert<uint32_t>(*this, out, outWidth, selection); break;
        default: refuse("its accessor must hold unsigned integers");
    }
}

Accessor openAccessor(Storage& storage, size_t index, std::optional<size_t> count) {
    return within(Element{"accessors", index}, [&] {
        const tinygltf::Accessor& source = storage.model().accessors[index];
        Accessor accessor{
            .count = source.count,
            .width = static_cast<size_t>(tinygltf::GetNumComponentsInType(static_cast<uint32_t>(source.type))),
            .componentType = source.componentType,
            .normalized = source.normalized};
        if (count) require(source.count == *count, "there are {} elements, where {} are needed", source.count, *count);
        if (source.bufferView >= 0) {
            const size_t size = accessor.width * componentSize(source.componentType);
            const size_t stride = storage.model().bufferViews[static_cast<size_t>(source.bufferView)].byteStride;
            require(stride == 0 || stride >= size, "elements of {} bytes overlap at a byteStride of {}", size, stride);
            accessor.stride = std::max(stride, size);
            accessor.bytes =
                elementsIn(storage, source.bufferView, source.byteOffset, source.count, accessor.stride, size);
        } else if (!count) {
            constexpr size_t mostZeros = size_t{1} << 20U;
            require(source.count <= mostZeros, "there is a count of {}, but no bufferView", source.count);
        }
        if (source.sparse.isSparse) {
            accessor.sparse = within("sparse", [&] { return openSparse(storage, source.sparse, accessor); });
        }
        return accessor;
    });
}

}  // namespace raygauge::gltf
