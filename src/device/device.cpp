#include "raygauge/device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <future>

#include "gpu/errors.hpp"
#include "opengl/renderer.hpp"
#include "raygauge/candidate.hpp"
#include "render/vulkan_renderer.hpp"

namespace raygauge {
namespace {

bool matches(const DeviceInfo& device, std::string_view selector) {
    const auto sameLetter = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    // A short number is an index; a long one, like 4090, is part of a name.
    const bool index =
        selector.size() <= 2 && std::ranges::all_of(selector, [](unsigned char c) { return std::isdigit(c) != 0; });
    if (index) return selector.empty() || selector == std::to_string(device.index);
    return !std::ranges::search(device.name, selector, sameLetter).empty();
}

gpu::Adapter choose(std::vector<gpu::Adapter> adapters, std::string_view selector) {
    if (adapters.empty()) throw DeviceError("Vulkan finds no device");
    std::string names;
    for (const gpu::Adapter& adapter : adapters)
        names += fmt::format("; {} is {}", adapter.info.index, adapter.info.name);
    std::erase_if(adapters, [&](const gpu::Adapter& adapter) { return !matches(adapter.info, selector); });
    if (adapters.empty()) throw InputError(fmt::format("no device matches '{}'{}", selector, names));

    const auto merit = [](const gpu::Adapter& adapter) { return std::pair(!adapter.info.inadequacy, adapter.rank); };
    gpu::Adapter& best = *std::ranges::max_element(adapters, {}, merit);
    if (best.info.inadequacy)
        throw DeviceError(fmt::format("{} cannot be used: {}", best.info.name, *best.info.inadequacy));
    return std::move(best);
}

opengl::Adapter findOpenGl([[maybe_unused]] const gpu::Adapter& vulkan) {
#ifdef RAYGAUGE_OPENGL
    return opengl::findAdapter(vulkan.info, vulkan.uuid);
#else
    throw UnsupportedError("this build has no OpenGL");
#endif
}

}  // namespace

struct Device::State {
    std::shared_ptr<const gpu::Adapter> adapter;
    DeviceOptions options;
    std::shared_future<opengl::Adapter> openGl;  // looked for when first needed
};

std::vector<DeviceInfo> listDevices() {
    std::vector<DeviceInfo> devices;
    for (const gpu::Adapter& adapter : gpu::guarded([] { return gpu::findAdapters({}); }))
        devices.push_back(adapter.info);
    return devices;
}

Device::Device(const DeviceOptions& options) {
    const auto adapter = std::make_shared<gpu::Adapter>(
        choose(gpu::guarded([&] { return gpu::findAdapters(options); }), options.selector));
    state_ = std::make_shared<State>(
        State{adapter, options, std::async(std::launch::deferred, findOpenGl, std::cref(*adapter))});
}

const DeviceInfo& Device::info() const {
    return state_->adapter->info;
}

std::optional<std::string> Device::whyUnsupported(Technique technique) const {
    const gpu::Adapter& adapter = *state_->adapter;
    if (std::ranges::find(allTechniques, technique) == allTechniques.end()) return "that method has no such backend";
    if (std::ranges::count(state_->options.disabled, technique.backend) > 0) return "its backend is disabled";
    if (technique.backend == Backend::Pipeline && !adapter.rayTracingPipeline)
        return "the device lacks VK_KHR_ray_tracing_pipeline";
    if (technique.backend == Backend::Query && !adapter.rayQuery) return "the device lacks VK_KHR_ray_query";
    try {
        if (technique.backend == Backend::OpenGl) state_->openGl.get();
    } catch (const UnsupportedError& error) {
        return error.what();
    }
    return std::nullopt;
}

std::unique_ptr<Renderer> Device::createRenderer(Technique technique, const PreparedScene& scene,
                                                 const Settings& settings) const {
    validate(technique, settings);
    if (const auto reason = whyUnsupported(technique)) throw UnsupportedError(*reason);
#ifdef RAYGAUGE_OPENGL
    if (technique.backend == Backend::OpenGl) {
        const opengl::Adapter& adapter = state_->openGl.get();
        const DeviceOptions& options = state_->options;
        if (!adapter.sameAsVulkan) {
            options.warn(fmt::format(
                "OPENGL IS ON ANOTHER DEVICE: {} runs on {}, and the rest on {}, so their times do not compare",
                name(technique), adapter.name, info().name));
        }
        return opengl::createRenderer(adapter, scene, settings, options.validation ? options.warn : Warn());
    }
#endif
    return createVulkanRenderer(state_->adapter, technique, scene, settings);
}

}  // namespace raygauge
