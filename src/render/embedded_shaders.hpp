#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>

#include "gpu/shader.hpp"

namespace raygauge {

/// Every shader that render/CMakeLists.txt compiles.
[[nodiscard]] std::span<const gpu::Shader> embeddedShaders();

[[nodiscard]] inline gpu::Shader embeddedShader(std::string_view name) {
    const std::span<const gpu::Shader> shaders = embeddedShaders();
    const auto found = std::ranges::find(shaders, name, &gpu::Shader::name);
    if (found == shaders.end()) throw std::logic_error("no shader is named " + std::string(name));
    return *found;
}

}  // namespace raygauge
