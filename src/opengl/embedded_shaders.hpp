#pragma once

#include <span>
#include <string_view>

namespace raygauge::opengl {

/// GLSL with its includes and macros resolved, and without any directive.
struct ShaderText {
    std::string_view name;
    const char* text;
};

/// Every shader that opengl/CMakeLists.txt lists.
[[nodiscard]] std::span<const ShaderText> embeddedShaders();

}  // namespace raygauge::opengl
