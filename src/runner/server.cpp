#include "runner/server.hpp"

#include <algorithm>
#include <map>

#include "render/embedded_shaders.hpp"
#include "runner/scene_fetcher.hpp"
#include "runner/shaders.hpp"
#include "timing/thermometer.hpp"

namespace raygauge::runner {
namespace {

class Server {
public:
    Server(Desk& desk, std::filesystem::path folder, const std::filesystem::path& sysfs)
        : desk_(desk), folder_(std::move(folder)), sysfs_(sysfs), thermometer_(sysfs) {}

    wire::ToDesk replyTo(const wire::ToRunner& request) {
        using Kind = wire::Failure::Kind;
        try {
            return std::visit([this](const auto& held) { return wire::ToDesk(answer(held)); }, request);
        } catch (const InputError& error) {
            return wire::Failure{Kind::Input, error.what()};
        } catch (const UnsupportedError& error) {
            return wire::Failure{Kind::Unsupported, error.what()};
        } catch (const DeviceLostError& error) {
            return wire::Failure{Kind::DeviceLost, error.what()};
        } catch (const DeviceError& error) {
            return wire::Failure{Kind::Device, error.what()};
        } catch (const std::bad_alloc&) {
            // It may have struck half way through a transfer, so only a new runner can go on.
            return wire::Failure{Kind::DeviceLost, "the runner is out of memory"};
        }
    }

private:
    struct Slot {
        std::unique_ptr<Renderer> renderer;
        Pose pose;
        double fetchingMs = 0.0;  ///< The part of its set-up that waited for the desk.
    };

    template <typename Message>
    static wire::Done answer(const Message& /*notARequest*/) {
        throw wire::Malformed("a message came out of turn");
    }

    static std::vector<DeviceInfo> answer(const wire::ListDevices& /*request*/) { return listDevices(); }

    wire::OpenedDevice answer(const wire::OpenDevice& request) {
        wire::expect(slots_.empty() && scenes_.empty(), "a second device was opened while the first was in use");
        DeviceOptions options = request.options;
        options.warn = [this](std::string_view line) { desk_.send(wire::Warning{std::string(line), true}); };
        options.cacheFolder = folder_;
        const Device device(options);
        bench_ = benchOn(device);
        bench_.interrupted = [this] { return desk_.interrupted(); };
        const auto warn = [this](std::string_view line) { desk_.send(wire::Warning{std::string(line)}); };
        fetcher_.emplace(desk_, Store(folder_ / "store", request.storeBytes, warn));

        wire::OpenedDevice opened{device.info()};
        std::ranges::transform(allTechniques, opened.whyUnsupported.begin(), bench_.whyUnsupported);
        return opened;
    }

    wire::Done answer(const wire::CreateRenderer& request) {
        wire::expect(fetcher_.has_value(), "a renderer was asked for before a device");
        if (embeddedShaders().empty())
            adoptShaders(wire::decode<wire::NamedShaders>(fetcher_->fetch({.kind = wire::WantPart::Kind::Shaders})));
        std::erase_if(scenes_, [&](auto& entry) { return std::ranges::count(request.scenesInUse, entry.first) == 0; });
        if (!scenes_.contains(request.scene)) scenes_.emplace(request.scene, fetcher_->fetchScene(request.scene));
        const PreparedScene& scene = scenes_.at(request.scene);

        const double spentMs = fetcher_->spentMs();
        std::unique_ptr<Renderer> renderer = bench_.createRenderer(request.technique, scene, request.settings);
        slots_.emplace(request.renderer, Slot{std::move(renderer), Pose(scene.scene()), fetcher_->spentMs() - spentMs});
        return {};
    }

    wire::Done answer(const wire::DestroyRenderer& request) {
        slots_.erase(request.renderer);
        return {};
    }

    RendererInfo answer(const wire::Describe& request) {
        const Slot& slot = slotOf(request.renderer);
        RendererInfo info = slot.renderer->info();
        info.setupMs = std::max(info.setupMs - slot.fetchingMs, 0.0);
        return info;
    }

    wire::Done answer(const wire::Submit& request) {
        const Slot& slot = slotOf(request.posed);
        slot.renderer->submit(slot.pose, request.view, request.options);
        return {};
    }

    FrameResult answer(const wire::Finish& request) { return slotOf(request.renderer).renderer->finish(); }

    Image answer(const wire::ReadImage& request) { return slotOf(request.renderer).renderer->image(); }

    Image answer(const wire::Render& request) {
        const Slot& slot = slotOf(request.posed);
        return slot.renderer->render(slot.pose, request.view);
    }

    std::vector<TimedFrame> answer(const wire::Play& request) {
        Slot& slot = slotOf(request.posed, request.playback.shot);
        return play(bench_, *slot.renderer, slot.pose, request.playback);
    }

    std::vector<Sensor> answer(const wire::FindSensors& /*request*/) {
        sensors_ = findSensors(sysfs_);
        std::vector<Sensor> found(sensors_.size());
        std::ranges::transform(sensors_, found.begin(), &SensorReader::sensor);
        return found;
    }

    SustainedLoad answer(const wire::Sustain& request) {
        Slot& slot = slotOf(request.posed, request.shot);
        return sustain(bench_, *slot.renderer, slot.pose, request.shot, request.seconds, sensors_);
    }

    ThermalState answer(const wire::ReadThermal& /*request*/) { return thermometer_.read(); }

    Slot& slotOf(wire::RendererId renderer) {
        wire::expect(slots_.contains(renderer), "there is no such renderer");
        return slots_.at(renderer);
    }

    Slot& slotOf(const wire::Posed& posed, const Shot& shot = {}) {
        Slot& slot = slotOf(posed.renderer);
        const std::vector<Node>& nodes = slot.pose.scene().nodes;
        wire::expect(!shot.cameraNode || (*shot.cameraNode < nodes.size() && nodes[*shot.cameraNode].camera),
                     "there is no such camera");
        slot.pose.setTime(posed.time);
        if (posed.lighting) posed.lighting->applyTo(slot.pose);
        return slot;
    }

    Desk& desk_;
    std::filesystem::path folder_;
    std::filesystem::path sysfs_;
    Thermometer thermometer_;
    std::vector<SensorReader> sensors_;
    Bench bench_;
    std::optional<SceneFetcher> fetcher_;
    std::map<wire::SceneId, PreparedScene> scenes_;
    std::map<wire::RendererId, Slot> slots_;
};

}  // namespace

void serve(Desk& desk, const std::filesystem::path& folder, const std::filesystem::path& sysfs) {
    Server server(desk, folder, sysfs);
    try {
        for (;;) desk.send(server.replyTo(desk.receive()));
    } catch (const wire::Closed&) {  // NOLINT(bugprone-empty-catch): the work is done
    }
}

}  // namespace raygauge::runner
