#pragma once

#include <mutex>

#include "runner/desk.hpp"
#include "runner/store.hpp"

namespace raygauge::runner {

/// Gets scenes from the desk, as far as the store lacks them.
class SceneFetcher {
public:
    SceneFetcher(Desk& desk, Store store) : desk_(desk), store_(std::move(store)) {}

    /// The scene asks for its BVH, its levels of detail and its compressed textures when a renderer first needs them,
    /// so it must not outlive this object. Throws wire::Malformed.
    [[nodiscard]] PreparedScene fetchScene(wire::SceneId scene);

    /// The bytes of one part. Any thread may call it.
    [[nodiscard]] std::string fetch(const wire::WantPart& part);

    /// The time that fetching has taken so far, which no report may count.
    [[nodiscard]] double spentMs() const { return spentMs_; }

private:
    Desk& desk_;
    Store store_;
    std::mutex mutex_;
    double spentMs_ = 0.0;
};

}  // namespace raygauge::runner
