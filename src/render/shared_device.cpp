#include "render/shared_device.hpp"

#include <algorithm>

#include "gpu/errors.hpp"
#include "render/vulkan_renderer.hpp"

namespace raygauge {

gpu::SharedResources& SharedDevice::resourcesOf(const PreparedScene& scene) {
    const std::scoped_lock lock(mutex_);
    scenes_.remove_if([](const UploadedScene& uploaded) { return uploaded.packed.expired(); });
    gpu::SharedResources* found = nullptr;
    for (auto& [packed, resources] : scenes_) {
        if (packed.lock() == scene.packed()) {
            found = &resources;
        } else {
            resources.dropUnused();
        }
    }
    return found != nullptr ? *found : scenes_.emplace_back(scene.packed()).resources;
}

std::unique_ptr<Renderer> SharedDevice::createRenderer(const Recipe& recipe, const PreparedScene& scene) {
    gpu::SharedResources& resources = resourcesOf(scene);
    const auto create = [&] {
        return gpu::guarded(
            [&] { return createVulkanRenderer({shared_from_this(), &device_}, resources, recipe, scene); });
    };
    try {
        return create();
    } catch (const gpu::OutOfMemory&) {
        // An earlier technique may have left a BVH that this one has no use for.
        if (!resources.dropUnused()) throw;
        return create();
    }
}

std::unique_ptr<Renderer> SharedDevice::createRendererThatFits(Recipe recipe, const PreparedScene& scene) {
    try {
        return createRenderer(recipe, scene);
    } catch (const gpu::OutOfMemory&) {
        const uint64_t bufferBytes = uint64_t{recipe.settings.lightBufferMemoryMiB.value_or(0)} << 20U;
        if (bufferBytes == 0) throw;
        recipe.settings.lightBufferMemoryMiB = 0;
        std::unique_ptr<Renderer> lean = createRenderer(recipe, scene);
        // If other renderers are all that is in the way, this one must wait its turn: its time may not depend on them.
        if (lean->info().gpuBytes + bufferBytes <= device_.allocatedBytes() + device_.freeBytes()) throw;
        return lean;
    }
}

}  // namespace raygauge
