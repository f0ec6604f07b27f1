#pragma once

#include "gpu/commands.hpp"

namespace raygauge::gpu {

/// Holds a list that the CPU writes afresh in each frame, and grows with it.
class ListBuffer {
public:
    /// The label must be a literal.
    explicit ListBuffer(std::string_view label) : label_(label) {}

    /// Returns the list's address. It leaves the barrier to the caller.
    template <typename Items>
    [[nodiscard]] glm::uvec2 upload(Commands& commands, const Items& items) {
        const size_t bytes = std::span(items).size_bytes();
        if (bytes > buffer_.size()) {
            commands.retire(std::exchange(buffer_, Buffer(commands.allocator(), label_, bytes + bytes / 4)));
        }
        commands.upload(buffer_, items);
        return buffer_.addressWords();
    }

private:
    std::string_view label_;
    Buffer buffer_;
};

}  // namespace raygauge::gpu
