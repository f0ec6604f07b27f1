#include "raygauge/device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <future>

#include "base/digest.hpp"
#include "device/pipeline_cache.hpp"
#include "gpu/errors.hpp"
#include "opengl/renderer.hpp"
#include "options/needs_backend.hpp"
#include "raygauge/candidate.hpp"
#include "render/embedded_shaders.hpp"
#include "render/shared_device.hpp"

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

bool isDisabled(const DeviceOptions& options, Backend backend) {
    return std::ranges::count(options.disabled, backend) > 0;
}

gpu::Adapter chooseAdapter(const DeviceOptions& options) {
    gpu::Adapter adapter = choose(gpu::findAdapters(options), options.selector);
    if (isDisabled(options, Backend::Pipeline)) adapter.capabilities.rayTracingPipeline = false;
    if (isDisabled(options, Backend::Query)) adapter.capabilities.rayQuery = false;
    return adapter;
}

/// OpenGL shares code with Vulkan that would otherwise obey options which it does not have.
[[maybe_unused]] Settings withoutIdleFlags(Technique preset, Settings settings) {
    for (const OptionRow& option : flagOptions()) {
        if (!option.affects(preset, settings)) option.set(settings, option.get({}));
    }
    return settings;
}

opengl::Adapter findOpenGl([[maybe_unused]] const gpu::Adapter& vulkan) {
#ifdef RAYGAUGE_OPENGL
    return opengl::findAdapter(vulkan.info, vulkan.uuid);
#else
    throw UnsupportedError("OpenGL is left out of this build, as it is of every runner");
#endif
}

}  // namespace

struct Device::State {
    State(DeviceOptions given, const gpu::Adapter& chosen)
        : options(std::move(given)),
          cache(options.cacheFolder, chosen),
          vulkan(std::make_shared<SharedDevice>(chosen, cache.load())),
          openGl(std::async(std::launch::deferred, findOpenGl, std::cref(adapter()))) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { cache.save(vulkan->device()); }

    [[nodiscard]] const gpu::Adapter& adapter() const { return vulkan->device().adapter(); }

    DeviceOptions options;
    PipelineCacheFile cache;
    std::shared_ptr<SharedDevice> vulkan;
    std::shared_future<opengl::Adapter> openGl;  // looked for when first needed
};

std::vector<DeviceInfo> listDevices() {
    std::vector<DeviceInfo> devices;
    for (const gpu::Adapter& adapter : gpu::guarded([] { return gpu::findAdapters({}); }))
        devices.push_back(adapter.info);
    return devices;
}

Device::Device(const DeviceOptions& options)
    : state_(gpu::guarded([&] { return std::make_shared<State>(options, chooseAdapter(options)); })) {}

const DeviceInfo& Device::info() const {
    return state_->adapter().info;
}

const std::filesystem::path& Device::cacheFolder() const {
    return state_->options.cacheFolder;
}

uint64_t Device::shaderDigest() {
    Digest digest;
    for (const gpu::Shader& shader : embeddedShaders()) digest.add(shader.code);
    return digest.value();
}

uint64_t Device::allocatedBytes() const {
    return state_->vulkan->device().allocatedBytes();
}

std::optional<std::string> Device::whyUnsupported(Technique technique) const {
    if (std::ranges::find(allTechniques, technique) == allTechniques.end()) return "that method has no such backend";
    if (isDisabled(state_->options, technique.backend)) return "its backend is disabled";
    if (auto reason = whyCannotTrace(state_->adapter().capabilities, technique.backend)) return reason;
    try {
        if (technique.backend == Backend::OpenGl) state_->openGl.get();
    } catch (const UnsupportedError& error) {
        return error.what();
    }
    return std::nullopt;
}

std::unique_ptr<Renderer> Device::createRenderer(Technique technique, const PreparedScene& scene,
                                                 const Settings& settings) const {
    const Choices choices = choicesOf(technique, settings);
    if (std::ranges::count(allTechniques, technique) == 0) throw UnsupportedError(*whyUnsupported(technique));
    validate(technique, settings);
    if (const auto reason = whyUnsupported(technique); reason && needsBackend(technique.backend, choices)) {
        throw UnsupportedError(*reason);
    }
#ifdef RAYGAUGE_OPENGL
    if (technique.backend == Backend::OpenGl) {
        const opengl::Adapter& adapter = state_->openGl.get();
        const DeviceOptions& options = state_->options;
        if (!adapter.sameAsVulkan) {
            options.warn(fmt::format(
                "OPENGL IS ON ANOTHER DEVICE: {} runs on {}, and the rest on {}, so their times do not compare",
                name(technique), adapter.name, info().name));
        }
        return opengl::createRenderer(adapter, scene, withoutIdleFlags(technique, settings),
                                      options.validation ? options.warn : Warn());
    }
#endif
    const Recipe recipe = makeRecipe(state_->adapter(), choices, technique.backend, settings);
    return settings.lightBufferMemoryMiB ? state_->vulkan->createRenderer(recipe, scene)
                                         : state_->vulkan->createRendererThatFits(recipe, scene);
}

}  // namespace raygauge
