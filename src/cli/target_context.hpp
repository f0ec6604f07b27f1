#pragma once

#include <future>
#include <mutex>

#include "remote/machine.hpp"

namespace raygauge::cli {

/// The scene that all the targets of a command draw. The first to ask loads it.
class SharedWorkload {
public:
    [[nodiscard]] Workload get(std::function<Workload()> load);

private:
    std::mutex mutex_;
    std::shared_future<Workload> workload_;
};

/// One target of a command: this machine, or another.
struct TargetContext {
    remote::Target target;
    std::optional<remote::Machine> machine;  ///< None for this one.
    std::string folder;                      ///< Its name among the outputs. Empty if it is the only target.
    SharedWorkload* workload = nullptr;
    bool deskIsFree = false;     ///< This machine's GPU is not being timed, so it may draw references.
    std::filesystem::path page;  ///< The command sets it to the page that it wrote.

    [[nodiscard]] std::vector<DeviceInfo> listDevices();
    [[nodiscard]] Bench open(const DeviceOptions& options);
    [[nodiscard]] std::optional<std::string> loss() const { return machine ? machine->loss() : std::nullopt; }
};

}  // namespace raygauge::cli
