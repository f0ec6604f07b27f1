#pragma once

#include "opengl/adapter.hpp"

namespace raygauge::opengl {

/// cubemap-opengl. With `debug`, the driver checks more and sends its errors there.
[[nodiscard]] std::unique_ptr<Renderer> createRenderer(const Adapter& adapter, const PreparedScene& scene,
                                                       const Settings& settings, Warn debug);

}  // namespace raygauge::opengl
