#pragma once

#include <list>

#include "gpu/shared_resources.hpp"
#include "render/recipe.hpp"

namespace raygauge {

/// The one Vulkan device of a run, and the scenes that are on it. Its renderers keep it alive.
class SharedDevice : public std::enable_shared_from_this<SharedDevice> {
public:
    explicit SharedDevice(gpu::Adapter adapter, std::string_view cachedPipelines = {})
        : device_(std::move(adapter), cachedPipelines) {}

    [[nodiscard]] const gpu::Device& device() const { return device_; }

    /// What it uploads and builds stays for the scene's next renderer, until another scene is drawn or memory is short.
    [[nodiscard]] std::unique_ptr<Renderer> createRenderer(const Recipe& recipe, const PreparedScene& scene);
    /// The same, but without light buffers if even an empty device might have no room for them.
    [[nodiscard]] std::unique_ptr<Renderer> createRendererThatFits(Recipe recipe, const PreparedScene& scene);

private:
    struct UploadedScene {
        std::weak_ptr<const PackedScene> packed;
        gpu::SharedResources resources;
    };

    gpu::SharedResources& resourcesOf(const PreparedScene& scene);

    gpu::Device device_;
    std::mutex mutex_;
    std::list<UploadedScene> scenes_;
};

}  // namespace raygauge
