#include "opengl/programs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "opengl/embedded_shaders.hpp"

namespace raygauge::opengl {
namespace {

constexpr const char* vertexExtensions =
    "#extension GL_ARB_shader_draw_parameters : require\n#extension GL_ARB_shader_viewport_layer_array : require\n";

GLenum stageOf(std::string_view name) {
    if (name.ends_with(".vert")) return GL_VERTEX_SHADER;
    return name.ends_with(".frag") ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER;
}

[[noreturn]] void reject(std::string_view name, GLuint object, PFNGLGETSHADERINFOLOGPROC readLog) {
    std::array<GLchar, 4096> log{};
    readLog(object, log.size(), nullptr, log.data());
    throw DeviceError(fmt::format("the OpenGL driver rejects {}: {}", name, log.data()));
}

}  // namespace

Programs::Programs(const ShaderConstants& constants)
    : features_(constants[shader::constantFeatures]),
      constants_(
          fmt::format("const uint features = {}U, lightBudget = {}U, shadowChoice = {}U, reflectionChoice = {}U;\n",
                      features_, constants[shader::constantLightBudget], constants[shader::constantShadows],
                      constants[shader::constantReflections])) {}

GLuint Programs::compile(std::string_view name) const {
    const std::span<const ShaderText> shaders = embeddedShaders();
    const auto found = std::ranges::find(shaders, name, &ShaderText::name);
    if (found == shaders.end()) throw std::logic_error(fmt::format("no shader is named {}", name));

    const std::array pieces{"#version 450 core\n", stageOf(name) == GL_VERTEX_SHADER ? vertexExtensions : "",
                            constants_.c_str(), found->text};
    const GLuint shader = glCreateShader(stageOf(name));
    glShaderSource(shader, pieces.size(), pieces.data(), nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) reject(name, shader, glGetShaderInfoLog);
    return shader;
}

GLuint Programs::link(const std::string& first, const std::optional<std::string>& fragment) {
    const std::string name = fragment ? first + " with " + *fragment : first;
    GLuint& program = linked_[name];
    if (program != 0) return program;

    program = glCreateProgram();
    glAttachShader(program, compile(first));
    if (fragment) glAttachShader(program, compile(*fragment));
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) reject(name, program, glGetProgramInfoLog);
    return program;
}

}  // namespace raygauge::opengl
