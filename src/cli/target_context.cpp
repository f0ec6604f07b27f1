#include "cli/target_context.hpp"

#include "cli/console.hpp"
#include "timing/thermometer.hpp"

namespace raygauge::cli {
namespace {

Bench localBench(const DeviceOptions& options) {
    const auto device = std::make_shared<Device>(options);
    Bench bench = benchOn(*device);
    bench.createRenderer = [device, options](Technique technique, const PreparedScene& scene,
                                             const Settings& settings) {
        try {
            return device->createRenderer(technique, scene, settings);
        } catch (const DeviceLostError&) {  // an earlier technique made the GPU reset, which need not cost this one
            *device = Device(options);
            return device->createRenderer(technique, scene, settings);
        }
    };
    bench.readThermal = [thermometer = std::make_shared<std::optional<Thermometer>>()] {
        if (!*thermometer) thermometer->emplace();  // finding the sensors takes time, which `render` need not spend
        return (*thermometer)->read();
    };
    return bench;
}

}  // namespace

Workload SharedWorkload::get(std::function<Workload()> load) {
    const std::scoped_lock lock(mutex_);
    if (!workload_.valid()) workload_ = std::async(std::launch::deferred, std::move(load));
    return workload_.get();
}

std::vector<DeviceInfo> TargetContext::listDevices() {
    if (!machine) return raygauge::listDevices();
    catchInterrupts();
    return machine->listDevices();
}

Bench TargetContext::open(const DeviceOptions& options) {
    if (!machine) return localBench(options);
    catchInterrupts();  // so that ssh or adb is not left behind
    return machine->open(options);
}

}  // namespace raygauge::cli
