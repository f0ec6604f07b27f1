#pragma once

#include <map>
#include <mutex>
#include <typeindex>

#include "gpu/commands.hpp"

namespace raygauge::gpu {

/// What several owners have in common: one resource of each type and key, built when it is first asked for.
/// Several threads may ask at once.
class SharedResources {
public:
    /// Constructs it from set-up commands and the arguments, unless it exists. Its memory counts for `user`, so ask
    /// once. What `user` has recorded runs first.
    template <typename Resource, typename... Arguments>
    [[nodiscard]] std::shared_ptr<const Resource> get(Commands& user, const Arguments&... arguments) {
        return getByKey<Resource>(0, user, arguments...);
    }

    /// The same where the arguments vary. Those that make another resource must have another key.
    template <typename Resource, typename... Arguments>
    [[nodiscard]] std::shared_ptr<const Resource> getByKey(uint64_t key, Commands& user,
                                                           const Arguments&... arguments) {
        const auto build = [&](Commands& setup) { return std::make_shared<const Resource>(setup, arguments...); };
        return std::static_pointer_cast<const Resource>(findOrBuild({typeid(Resource), key}, user, build));
    }

    /// Frees those that nobody holds. Returns whether there were any.
    bool dropUnused();

private:
    using Identity = std::pair<std::type_index, uint64_t>;

    struct Entry {
        std::shared_ptr<const void> resource;
        uint64_t bytes = 0;
    };

    std::shared_ptr<const void> findOrBuild(Identity identity, Commands& user,
                                            const std::function<std::shared_ptr<const void>(Commands&)>& build);

    std::recursive_mutex mutex_;  // one resource may be built from another
    std::map<Identity, Entry> entries_;
};

}  // namespace raygauge::gpu
