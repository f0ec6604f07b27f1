#include <algorithm>
#include <map>

#include "cli/console.hpp"
#include "cli/scene_request.hpp"
#include "cli/values.hpp"
#include "raygauge/report.hpp"

namespace raygauge::cli {
namespace {

struct DevicesRequest {
    DeviceOptions device{.warn = printWarning};
    bool json = false;
    TargetRequest on;
};

DeviceSupport examine(TargetContext& context, const DeviceInfo& info, DeviceOptions options) {
    DeviceSupport support{info};
    if (info.inadequacy) return support;
    try {
        options.selector = std::to_string(info.index);
        const Bench bench = context.open(options);
        for (const Technique technique : allTechniques) {
            if (const std::optional<std::string> reason = bench.whyUnsupported(technique)) {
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
    std::mutex mutex;
    std::map<std::string, std::vector<DeviceSupport>> found;  // by target
    const Exit status = runOnTargets(request.on, [&](TargetContext& context) {
        const bool all = request.device.selector.empty();
        std::vector<DeviceSupport> devices;
        for (const DeviceInfo& info : all ? context.listDevices() : std::vector{context.open(request.device).device})
            devices.push_back(examine(context, info, request.device));
        const std::scoped_lock lock(mutex);
        found[context.target.spelling()] = std::move(devices);
        return Exit::Done;
    });
    if (found.empty()) return status;

    std::vector<DeviceSupport> devices;
    for (const remote::Target& target : request.on.targets)
        std::ranges::move(found[target.spelling()], std::back_inserter(devices));
    printResult(request.json ? toJson(devices) : toText(devices));
    return status;
}

}  // namespace

Command devicesCommand() {
    const auto request = std::make_shared<DevicesRequest>();
    Command command{"devices", "List the GPUs, and the techniques that each offers", deviceOptions(request->device),
                    [request] { return run(*request); }};
    command.options.push_back(switchOption("json", "Print JSON", request->json));
    addTargetOptions(command, request->on);
    return command;
}

}  // namespace raygauge::cli
