#pragma once

#include <memory>

#include "raygauge/bench.hpp"
#include "remote/options.hpp"
#include "remote/target.hpp"

namespace raygauge::remote {

/// Another machine, reached through ssh or adb when it is first needed. If its driver crashes or its GPU is reset, the
/// renderers are lost, and the next one starts a new runner. Use it, and its benches, from one thread at a time.
class Machine {
public:
    Machine(Target target, Options options);

    /// These throw DeviceError if it cannot be reached.
    [[nodiscard]] std::vector<DeviceInfo> listDevices();
    /// The bench counts as interrupted once the machine is lost. Opening another ends its use.
    [[nodiscard]] Bench open(const DeviceOptions& device);

    /// Why it can no longer be reached, once that is so.
    [[nodiscard]] std::optional<std::string> loss() const;

private:
    class State;
    std::shared_ptr<State> state_;
};

}  // namespace raygauge::remote
