#include "gpu/shared_resources.hpp"

namespace raygauge::gpu {

std::shared_ptr<const void> SharedResources::findOrBuild(
    Identity identity, Commands& user, const std::function<std::shared_ptr<const void>(Commands&)>& build) {
    const std::scoped_lock lock(mutex_);
    if (!entries_.contains(identity)) {
        // Otherwise each value that a search or a slider tries would leave one behind.
        std::erase_if(entries_, [&](const auto& entry) {
            return entry.first.first == identity.first && entry.second.resource.use_count() == 1;
        });
        user.flush();
        const Allocator allocator(user.device());
        std::shared_ptr<const void> resource;
        runOnce(allocator, [&](Commands& setup) { resource = build(setup); });
        entries_[identity] = {resource, allocator.heldBytes()};
    }
    const Entry& entry = entries_.at(identity);
    user.allocator().countShared(entry.bytes);
    return entry.resource;
}

bool SharedResources::dropUnused() {
    const std::scoped_lock lock(mutex_);
    return std::erase_if(entries_, [](const auto& entry) { return entry.second.resource.use_count() == 1; }) > 0;
}

}  // namespace raygauge::gpu
