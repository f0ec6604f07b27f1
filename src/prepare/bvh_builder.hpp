#pragma once

#include <functional>
#include <memory>
#include <span>

#include "pack/bvh.hpp"

struct RTCDeviceTy;

namespace raygauge {

/// Builds by the surface area heuristic, with Embree's builder.
class BvhBuilder {
public:
    enum class Splits : uint8_t { None, Spatial };

    BvhBuilder();

    /// One box a leaf.
    [[nodiscard]] Bvh overBoxes(std::span<const Box> boxes) const;
    [[nodiscard]] Bvh overTriangles(uint32_t count, const std::function<TriangleCorners(uint32_t)>& corners,
                                    Splits splits) const;

private:
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDeviceTy*)> device_;
};

}  // namespace raygauge
