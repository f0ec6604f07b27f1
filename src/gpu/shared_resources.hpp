#pragma once

#include <map>
#include <typeindex>

#include "gpu/commands.hpp"

namespace raygauge::gpu {

/// What several owners read and none writes: one resource of each type, built when it is first asked for.
class SharedResources {
public:
    /// Constructs it from set-up commands and the arguments, unless it exists. Its memory counts for `user`, so ask
    /// once. What `user` has recorded runs first.
    template <typename Resource, typename... Arguments>
    [[nodiscard]] std::shared_ptr<const Resource> get(Commands& user, const Arguments&... arguments) {
        const auto build = [&](Commands& setup) { return std::make_shared<const Resource>(setup, arguments...); };
        return std::static_pointer_cast<const Resource>(get(typeid(Resource), user, build));
    }

    /// Frees those that nobody holds. Returns whether there were any.
    bool dropUnused();

private:
    struct Entry {
        std::shared_ptr<const void> resource;
        uint64_t bytes = 0;
    };

    std::shared_ptr<const void> get(std::type_index type, Commands& user,
                                    const std::function<std::shared_ptr<const void>(Commands&)>& build);

    std::map<std::type_index, Entry> entries_;
};

}  // namespace raygauge::gpu
