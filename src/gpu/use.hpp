#pragma once

#include "gpu/device.hpp"

namespace raygauge::gpu {

/// Barriers are written as "from this use to that one"; one table knows the stages, accesses and layouts.
enum class Use : uint8_t {
    Discard,   // as a source: an image's contents are not needed, though earlier work on it must end
    Anything,  // for memory barriers only
    TransferRead,
    TransferWrite,
    TransferWithin,  // from one part of an image to another
    HostRead,
    SceneRead,  // buffers, as uniforms, indices, draw arguments, build inputs or by address
    Sampled,
    Storage,
    ColorAttachment,
    DepthAttachment,
    StructureBuild,
    Trace,
};

struct Access {
    vk::PipelineStageFlags stages;
    vk::AccessFlags access;
    vk::ImageLayout layout = vk::ImageLayout::eUndefined;
};

[[nodiscard]] Access accessOf(Use use, const Device& device);

}  // namespace raygauge::gpu
