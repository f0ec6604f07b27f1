#include "cli/console.hpp"
#include "cli/scene_request.hpp"
#include "cli/values.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

struct DevicesRequest {
    DeviceOptions device{.warn = printWarning};
    bool json = false;
};

DeviceSupport examine(const DeviceInfo& info, DeviceOptions options) {
    DeviceSupport support{info};
    if (info.inadequacy) return support;
    try {
        options.selector = std::to_string(info.index);
        const Device device(options);
        for (const Technique technique : allTechniques) {
            if (const std::optional<std::string> reason = device.whyUnsupported(technique)) {
                support.missing.push_back({name(technique), *reason});
            } else {
                support.techniques.push_back(technique);
            }
        }
    } catch (const DeviceError& error) {
        support.device.inadequacy = error.what();
    }
    return support;
}

Exit run(const DevicesRequest& request) {
    const bool all = request.device.selector.empty();
    std::vector<DeviceSupport> devices;
    for (const DeviceInfo& info : all ? listDevices() : std::vector{Device(request.device).info()}) {
        devices.push_back(examine(info, request.device));
    }
    printResult(request.json ? toJson(devices) : toText(devices));
    return Exit::Done;
}

}  // namespace

Command devicesCommand() {
    const auto request = std::make_shared<DevicesRequest>();
    Command command{"devices", "List the GPUs, and the techniques that each offers", deviceOptions(request->device),
                    [request] { return run(*request); }};
    command.options.push_back(switchOption("json", "Print JSON", request->json));
    return command;
}

}  // namespace raygauge::cli
