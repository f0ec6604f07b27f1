#pragma once

#include "gpu/commands.hpp"
#include "pack/box.hpp"

namespace raygauge {

/// Brings a run of items up to date in the buffer that holds them all.
template <typename Items>
void uploadRange(gpu::Commands& commands, const gpu::Buffer& buffer, const Items& items, Range range) {
    commands.upload(buffer, std::span(items).subspan(range.first, range.count), range.first);
}

}  // namespace raygauge
