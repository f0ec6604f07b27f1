#pragma once

#include "wire/messages.hpp"

namespace raygauge::runner {

/// From now on, embeddedShaders() gives these. A runner is built without any: they would be most of its size, and its
/// build would need their compiler. Call it once, before the first renderer.
void adoptShaders(wire::NamedShaders shaders);

}  // namespace raygauge::runner
