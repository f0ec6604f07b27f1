#pragma once

#include "gpu/commands.hpp"

namespace raygauge::gpu {

/// Holds a list that is written afresh in each frame, and grows with it.
class ListBuffer {
public:
    /// The label must be a literal.
    explicit ListBuffer(std::string_view label, vk::BufferUsageFlags usage = {}) : label_(label), usage_(usage) {}

    /// Makes room for a shader to write the list, and returns its address. What it held may be lost.
    glm::uvec2 reserve(Commands& commands, size_t bytes) {
        // Even an empty list gets an address, since lavapipe reads the first item of a loop that no lane enters.
        bytes = std::max<size_t>(bytes, 256);
        if (bytes > buffer_.size()) {
            commands.retire(std::exchange(buffer_, Buffer(commands.allocator(), label_, bytes + bytes / 4, usage_)));
        }
        return buffer_.addressWords();
    }

    /// Returns the list's address. It leaves the barrier to the caller.
    template <typename Items>
    [[nodiscard]] glm::uvec2 upload(Commands& commands, const Items& items) {
        reserve(commands, std::span(items).size_bytes());
        commands.upload(buffer_, items);
        return buffer_.addressWords();
    }

    [[nodiscard]] const Buffer& buffer() const { return buffer_; }

private:
    std::string_view label_;
    vk::BufferUsageFlags usage_;
    Buffer buffer_;
};

}  // namespace raygauge::gpu
