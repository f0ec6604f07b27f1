#include "remote/machine.hpp"

#include <algorithm>

#include "remote/remote_renderer.hpp"

namespace raygauge::remote {

class Machine::State final : public Station {
public:
    State(Target target, Options options) : target_(std::move(target)), options_(std::move(options)) {}

    std::vector<DeviceInfo> listDevices() {
        std::vector<DeviceInfo> devices = connection()->call(wire::ListDevices{});
        for (DeviceInfo& device : devices) device.target = target_.spelling();
        return devices;
    }

    wire::OpenedDevice open(const DeviceOptions& options) {
        const wire::OpenDevice request{options, uint64_t{options_.storeMiB} << 20U};
        opened_.reset();
        warnOfDevice_ = options.warn;
        wire::OpenedDevice device = connection()->call(request);
        opened_ = request;
        device.info.target = target_.spelling();
        return device;
    }

    std::shared_ptr<Connection> connection() {
        if (const std::optional<std::string> why = loss()) throw DeviceLostError(*why);
        if (connection_ && !connection_->fault()) return connection_;
        const bool again = connection_ != nullptr;
        if (again) options_.warn(connection_->fault()->message + "; starting another");
        try {
            connection_ = std::make_shared<Connection>(target_, options_, [this](auto line) { warnOfDevice_(line); });
            if (opened_) connection_->call(*opened_);
        } catch (const DeviceError& error) {
            if (!again) throw;
            loss_ = error.what();
            throw DeviceLostError(*loss_);
        }
        return connection_;
    }

    [[nodiscard]] std::optional<std::string> loss() const {
        if (loss_ || !connection_) return loss_;
        const std::optional<Connection::Fault>& fault = connection_->fault();
        return fault && !fault->ofDriver ? std::optional(fault->message) : std::nullopt;
    }

    std::vector<TimedFrame> play(Renderer& renderer, const Pose& pose, const Playback& playback) override {
        return dynamic_cast<RemoteRenderer&>(renderer).play(pose, playback);
    }

    std::vector<Sensor> findSensors() override {
        std::vector<Sensor> sensors = connection()->call(wire::FindSensors{});
        sensorCount_ = sensors.size();
        return sensors;
    }

    SustainedLoad sustain(Renderer& renderer, const Pose& pose, const Shot& shot, double seconds) override {
        return dynamic_cast<RemoteRenderer&>(renderer).sustain(pose, shot, seconds, sensorCount_);
    }

private:
    Target target_;
    Options options_;
    Warn warnOfDevice_ = ignoreWarning;
    std::shared_ptr<Connection> connection_;
    std::optional<wire::OpenDevice> opened_;  // for a new runner to open again
    std::optional<std::string> loss_;
    size_t sensorCount_ = 0;
};

Machine::Machine(Target target, Options options)
    : state_(std::make_shared<State>(std::move(target), std::move(options))) {}

std::vector<DeviceInfo> Machine::listDevices() {
    return state_->listDevices();
}

Bench Machine::open(const DeviceOptions& device) {
    const wire::OpenedDevice opened = state_->open(device);
    Bench bench{.device = opened.info,
                .cacheFolder = device.cacheFolder,
                .shaderDigest = Device::shaderDigest(),
                .station = state_};
    bench.whyUnsupported = [reasons = opened.whyUnsupported](Technique technique) {
        return reasons.at(static_cast<size_t>(std::ranges::find(allTechniques, technique) - allTechniques.begin()));
    };
    bench.createRenderer = [state = state_](Technique technique, const PreparedScene& scene, const Settings& settings) {
        return std::make_unique<RemoteRenderer>(state->connection(), technique, scene, settings);
    };
    bench.interrupted = [state = state_] { return state->loss().has_value(); };
    bench.readThermal = [state = state_] { return state->connection()->call(wire::ReadThermal{}); };
    return bench;
}

std::optional<std::string> Machine::loss() const {
    return state_->loss();
}

}  // namespace raygauge::remote
